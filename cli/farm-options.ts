import { type Command, Option } from 'commander';
import { DEFAULT_DATA_FOLDER } from '../runtime/runtime.js';

/** For commands that exist only on the farm. `--farm` changes nothing there, but a script may pass it to every command. */
export function withFarmLocation(command: Command): Command {
  return command
    .option('--data <dir>', "the data folder, which holds a local farm's addresses", DEFAULT_DATA_FOLDER)
    .addOption(new Option('--farm').hideHelp());
}
