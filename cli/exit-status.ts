export const ExitStatus = {
  done: 0,
  checkFailed: 1,
  badInput: 2,
  unfinished: 3,
} as const;
