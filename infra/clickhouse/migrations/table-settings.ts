/** Without these, an insert is acknowledged before it reaches the disk. */
export const DURABLE = 'fsync_after_insert = 1, fsync_part_directory = 1';

/** For a table that takes a steady stream of batches: wider merges rewrite each row less often. */
export const WIDE_MERGES = 'merge_selector_base = 24';
