import { execFile } from 'node:child_process';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { z } from 'zod';

const INSTALL_TIMEOUT_MS = 240_000;
const TEMPORAL_DOWNLOAD = 'https://temporal.download/cli/archive/latest';

/** One way to put a program under an empty folder, with no privileges. */
export interface Installer {
  name: string;
  /** A program that must be on PATH for this way to be worth trying. */
  needs: string | null;
  install(folder: string): Promise<void>;
}

const ProcessFailure = z.object({ stderr: z.string().trim().min(1) });

async function runTool(tool: string, args: string[], cwd: string, env = process.env): Promise<string> {
  try {
    return (await promisify(execFile)(tool, args, { cwd, env, timeout: INSTALL_TIMEOUT_MS })).stdout;
  } catch (error) {
    const said = ProcessFailure.safeParse(error).data?.stderr.split('\n').at(-1);
    throw said === undefined ? error : new Error(said);
  }
}

export function fromCondaForge(...packageNames: string[]): Installer[] {
  return ['micromamba', 'mamba', 'conda'].map((tool) => ({
    name: `conda-forge through ${tool}`,
    needs: tool,
    async install(folder) {
      // Two installs that share a package cache can corrupt it.
      const downloads = join(folder, 'downloads');
      const args = ['create', '-y', '-q', '-p', join(folder, 'usr'), '--override-channels'];
      await runTool(tool, [...args, '-c', 'conda-forge', ...packageNames], folder, {
        ...process.env,
        CONDA_PKGS_DIRS: downloads,
      });
      await rm(downloads, { recursive: true, force: true });
    },
  }));
}

export function fromDebian(packageName: string): Installer {
  return {
    name: 'apt-get download',
    needs: 'apt-get',
    async install(folder) {
      const downloads = join(folder, 'downloads');
      await mkdir(join(downloads, 'lists', 'partial'), { recursive: true });
      try {
        await downloadDebs(packageName, downloads, []);
      } catch {
        // The machine's package lists are missing or stale, and only root may refresh those.
        const ownLists = ['-o', `Dir::State::Lists=${downloads}/lists`, '-o', `Dir::Cache=${downloads}`];
        await runTool('apt-get', [...ownLists, 'update'], downloads);
        await downloadDebs(packageName, downloads, ownLists);
      }
      for (const file of await readdir(downloads)) {
        if (file.endsWith('.deb')) await runTool('dpkg', ['-x', file, folder], downloads);
      }
      await rm(downloads, { recursive: true });
    },
  };
}

/** Downloads the package and whichever of its libraries the machine lacks. */
async function downloadDebs(packageName: string, into: string, options: string[]): Promise<void> {
  const dryRun = [...options, '--simulate', '--no-install-recommends', 'install', packageName];
  const missing = (await runTool('apt-get', dryRun, into)).match(/(?<=^Inst )\S+/gmu) ?? [];
  await runTool('apt-get', [...options, 'download', ...new Set([packageName, ...missing])], into);
}

export const fromTemporal: Installer = {
  name: "Temporal's own download",
  needs: null,
  async install(folder) {
    const url = new URL(process.env.TOURMART_TEMPORAL_DOWNLOAD ?? TEMPORAL_DOWNLOAD);
    url.searchParams.set('platform', process.platform);
    url.searchParams.set('arch', process.arch === 'x64' ? 'amd64' : process.arch);
    const response = await fetch(url, { signal: AbortSignal.timeout(INSTALL_TIMEOUT_MS) });
    if (!response.ok || response.body === null) throw new Error(`${url.host} answered ${response.status}`);
    const cwd = join(folder, 'usr', 'bin');
    await mkdir(cwd, { recursive: true });
    const { extract } = await import('tar');
    await pipeline(Readable.fromWeb(response.body), extract({ cwd, strict: true }, ['temporal']));
  },
};
