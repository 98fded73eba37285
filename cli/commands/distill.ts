import type { Command } from 'commander';
import { defineExamples } from '../distill/examples.js';
import { defineLabel } from '../distill/label.js';
import { definePredict } from '../distill/predict.js';
import { defineTrain } from '../distill/train.js';
import { withExample } from '../options.js';

export function define(command: Command): void {
  withExample(
    command,
    'tourmart distill label texts.jsonl --teacher teacher.yaml --out labelled.jsonl',
    'tourmart distill train labelled.jsonl --out intents.json',
    'tourmart distill predict intents.json new-texts.jsonl',
  );
  defineLabel(command.command('label'));
  defineExamples(command.command('examples'));
  defineTrain(command.command('train'));
  definePredict(command.command('predict'));
}
