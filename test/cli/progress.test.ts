import { expect, test, vi } from 'vitest';
import { progressDisplay } from '../../cli/progress.js';

test.skipIf(process.stderr.isTTY)('the last line of progress is told once', () => {
  using write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const display = progressDisplay();
  display.show([]);
  display.show([]);
  display.stop();
  expect(write.mock.calls).toEqual([['0 of 0 sessions\n']]);
});
