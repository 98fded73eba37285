import type { Command } from 'commander';
import { defineLabel } from '../distill/label.js';
import { withExample } from '../options.js';

export function define(command: Command): void {
  withExample(command, 'tourmart distill label requests.jsonl --teacher teacher.yaml --out labelled.jsonl');
  defineLabel(command.command('label'));
}
