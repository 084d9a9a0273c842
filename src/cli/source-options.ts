import { InputError } from '../core/input-error.ts';
import { quote } from '../core/wording.ts';
import { GAMES } from '../games/registry.ts';
import { SECONDS } from '../grading/course/limits.ts';
import { DEFAULT_BOT_TIMEOUT, type Sources } from '../loader/loader.ts';
import { numberOption, repeatableOption, textOption } from './options.ts';

export const GAME_OPTION = textOption(
  'game',
  `${GAMES.map(({ name }) => name).join(', ')}, or the path of a game module of your own`,
);

export const SOURCE_OPTIONS = {
  game: GAME_OPTION,
  bot: repeatableOption('A bot of your own, as name=file.mjs'),
  'bot-program': repeatableOption('A bot in any language, as name=command'),
  'bot-timeout': numberOption(
    'bot-timeout',
    `Seconds that your bots have for a move (default: ${DEFAULT_BOT_TIMEOUT})`,
    SECONDS,
  ),
};

function byName(flag: string, what: string, texts: readonly string[] = []): Record<string, string> {
  const entries = new Map<string, string>();
  for (const text of texts) {
    const [, name, source] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (name === undefined)
      throw new InputError(
        `expected name=${what}, but found ${quote(text)}${flag === '--bot' ? '; --bots names those that play' : ''}`,
        { file: flag },
      );
    if (entries.has(name)) throw new InputError(`${quote(name)} is given twice`, { file: flag });
    entries.set(name, source!);
  }
  return Object.fromEntries(entries);
}

export const sourcesFrom = (flags: {
  game?: string | undefined;
  bot?: string[] | undefined;
  botProgram?: string[] | undefined;
  botTimeout?: number | undefined;
}): Sources => ({
  game: flags.game,
  botModules: byName('--bot', 'file.mjs', flags.bot),
  botPrograms: byName('--bot-program', 'command', flags.botProgram),
  botTimeout: flags.botTimeout,
});
