import type { Command } from 'commander';
import { defineStop } from '../stop-command.js';

export function define(command: Command): void {
  defineStop(command, 'cancel');
}
