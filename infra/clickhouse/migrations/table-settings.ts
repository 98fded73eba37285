/** Without these, an insert is acknowledged before it reaches the disk. */
export const DURABLE = 'fsync_after_insert = 1, fsync_part_directory = 1';
