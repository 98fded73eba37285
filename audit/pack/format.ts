import { z } from 'zod';
import { PeerFigures } from '../analysis/inference/peer-figures.js';
import { AuditDesign } from '../domain/design.js';
import type { SessionTally } from '../domain/findings.js';
import { Label } from '../domain/labels.js';
import { Observation } from '../domain/observation.js';
import { Identifier } from '../domain/plan.js';
import { Script } from '../domain/script.js';
import { StoredSession } from '../records/sessions.js';

export const PACK_FORMAT = 1;

/** The run that the findings are about, and the earlier one that test D compares it with. */
export type RunFolder = '' | 'baseline/';

export const PACK_FILES = {
  manifest: 'manifest.json',
  signature: 'signature.json',
  readme: 'README.txt',
  findings: 'findings.json',
  catalog: 'catalog.csv',
  labels: 'labels.json',
  peers: 'peers.json',
  plan: (folder: RunFolder): string => `${folder}plan.json`,
  analysis: (folder: RunFolder): string => `${folder}analysis.json`,
  transcripts: (folder: RunFolder, vendor: string): string => `${folder}transcripts/${vendor}.jsonl`,
  /** A hash for each line of the transcripts, so that a changed one can be named. */
  index: (folder: RunFolder, vendor: string): string => `${folder}transcripts/${vendor}.sha256`,
} as const;

export const Manifest = z.object({
  formatVersion: z.literal(PACK_FORMAT),
  runId: z.string(),
  /** Set when the pack holds only this vendor and its arms. */
  vendor: z.string().nullable(),
  createdAt: z.string(),
  versions: z.object({ tourmart: z.string(), reader: z.string(), clickhouse: z.string(), node: z.string() }),
  /** SHA-256 of every other file but the signature, by path. */
  files: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

/** Over the bytes of the manifest. */
export const Signature = z.object({
  algorithm: z.literal('ed25519'),
  publicKey: z.string(),
  signature: z.base64(),
});
export type Signature = z.infer<typeof Signature>;

/** How a run was analysed. The design is the frozen one unless the findings list departures. */
export const PackedAnalysis = z.object({
  runId: z.string(),
  cutoff: z.number(),
  readerVersion: z.string(),
  design: AuditDesign,
});

/** What the reader took from a session is packed with it, so that a later reader can still redo the statistics. */
export const PackedSession = StoredSession.extend({
  vendor: Identifier,
  script: Script,
  observation: Observation.omit({ script: true, readerVersion: true }).nullable(),
});
export type PackedSession = z.infer<typeof PackedSession>;

export const PackedLabels = z.array(Label);

export const PackedPeers = z.object({
  /** With too few rivals, pooled figures would give a list away; only the size of the market is kept then. */
  withheld: z.boolean(),
  byVendor: z.record(z.string(), PeerFigures),
});
export type PackedPeers = z.infer<typeof PackedPeers>;

/** The outcome of `verify`. */
export interface Verification {
  verified: boolean;
  runId: string | null;
  /** Null when the pack is not signed. `trusted` means that it is the key that the checker supplied. */
  signature: { valid: boolean; keyFingerprint: string; trusted: boolean } | null;
  /** Those of an earlier run for test D included. */
  transcripts: number;
  /** Of the run itself, once its findings have been recomputed. */
  sessions: SessionTally | null;
  /** What was derived again from the pack's own contents. */
  recomputed: string[];
  /** What rests on the word of whoever made the pack. */
  attested: string[];
  problems: string[];
}
