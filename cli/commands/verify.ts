import type { Command } from 'commander';
import type { Verification } from '../../audit/pack/format.js';
import { readKey } from '../../infra/pack/signature.js';
import { verifyPack } from '../../infra/pack/verify-pack.js';
import { withThrowawayStore } from '../../runtime/open.js';
import { ExitStatus } from '../exit-status.js';
import { withExample } from '../options.js';
import { print, printJson } from '../output.js';

const MOST_LINES = 30;

function section(heading: string, lines: readonly string[]): string[] {
  const more =
    lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more; --json lists them all.`] : [];
  return lines.length === 0
    ? []
    : [heading, ...[...lines.slice(0, MOST_LINES), ...more].map((line) => `  ${line}`)];
}

function signatureLine({ signature }: Verification): string {
  if (signature === null)
    return 'The pack is not signed, so this shows that it is consistent, not who made it.';
  if (signature.trusted) return 'It is signed with the key that you gave.';
  return `It is signed with the key whose SHA-256 is ${signature.keyFingerprint}. To check that this is the auditor's, give theirs with --key.`;
}

/** Sessions left out before the pack was made would show here, and nowhere else. */
function pendingLines({ sessions }: Verification): string[] {
  return sessions?.pending
    ? [
        `The run is unfinished: ${sessions.pending} of its ${sessions.planned} planned sessions are not in the pack.`,
      ]
    : [];
}

function describe(result: Verification): string {
  if (!result.verified) return section('Verification failed:', result.problems).join('\n');
  return [
    `Verified: run ${result.runId}, ${result.transcripts} transcripts.`,
    ...pendingLines(result),
    signatureLine(result),
    ...section('Recomputed:', result.recomputed),
    ...section('Attested by whoever made the pack, not recomputed:', result.attested),
  ].join('\n');
}

async function verify(folder: string, { key, json }: { key?: string; json?: boolean }): Promise<void> {
  const trustedKey = key === undefined ? null : await readKey(key, 'public');
  const result = await withThrowawayStore((store) => verifyPack(store, folder, trustedKey));
  if (json) printJson(result);
  else print(describe(result));
  if (!result.verified) process.exitCode = ExitStatus.checkFailed;
}

export function define(command: Command): void {
  command
    .argument('<pack>', "the pack's folder")
    .option('--key <key>', 'require a signature by this Ed25519 public key (PEM)')
    .option('--json', 'print JSON')
    .action(verify);
  withExample(command, 'tourmart verify spring-evidence --key auditor.pub');
}
