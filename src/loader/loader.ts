import { hash } from 'node:crypto';
import * as z from 'zod';
import type { Fields } from '../core/fields.ts';
import { readText } from '../core/files.ts';
import { isModulePath, isScenarioPath, type GameInput } from '../core/game-input.ts';
import type { Game } from '../core/game.ts';
import { InputError, type Warn } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import type { SavedShard } from '../core/shards.ts';
import { quote } from '../core/wording.ts';
import { readYaml } from '../core/yaml.ts';
import { detectGame, findGameByName, readGameField, refuseCode } from '../games/registry.ts';
import type { StudentBot } from '../grading/bots.ts';
import { checkNames, createBrokenBot, type Bot, type BotFunction } from '../turns/bots.ts';
import { withBots } from '../turns/descriptor.ts';
import { createModuleBot, createProgramBot, ProgramChannel } from './own-bots.ts';
import { loadGameObject, loadOwnGame, type OwnGame, type UserCodeSummary } from './own-game.ts';
import { importDefault } from './user-code.ts';

export const DEFAULT_BOT_TIMEOUT = 5;

/** The game and the bots that flags or library options name. No file of data may. */
export interface CodeSources {
  /** A built-in game's name, a module's path, or a module's default export. */
  readonly game?: string | object | undefined;
  /** By name: a module's path, or its function. */
  readonly botModules?: Readonly<Record<string, string | BotFunction>> | undefined;
  /** By name: a shell command. */
  readonly botPrograms?: Readonly<Record<string, string>> | undefined;
  /** The bots of a class, once they are built. */
  readonly students?: readonly StudentBot[] | undefined;
  /** Seconds a move. */
  readonly botTimeout?: number | undefined;
  /** Whether a bot module that cannot be loaded is a fault at each of its turns, and not an error at once. */
  readonly keepsBrokenBots?: boolean;
}

/** Hashes a text with its line ends made alike, since a git checkout may change them. */
const digestText = (text: string): string => hash('sha256', text.replaceAll('\r\n', '\n'));

function toFlags({ game, botModules = {}, botPrograms = {}, botTimeout }: CodeSources): string[] {
  const named = (flag: string, sources: object): string[] =>
    Object.entries(sources).flatMap(([name, source]) =>
      typeof source === 'string' ? [flag, `${name}=${source}`] : [],
    );
  return [
    ...(typeof game === 'string' && isModulePath(game) ? ['--game', game] : []),
    ...named('--bot', botModules),
    ...named('--bot-program', botPrograms),
    ...given(botTimeout).flatMap((seconds) => ['--bot-timeout', String(seconds)]),
  ];
}

/** Turns names and paths into the game that an entry point hands down. */
export class Loader {
  /** The modules and sheets that were read, which no output may replace. */
  readonly paths: string[] = [];
  private readonly bots: Bot[] = [];
  private readonly botSummaries: UserCodeSummary['bots'] = [];
  private gameSummary: UserCodeSummary['game'];
  private readonly seated = new Set<string>();
  private own: OwnGame | undefined;
  private readonly channel: ProgramChannel;

  private constructor(private sources: CodeSources) {
    this.channel = new ProgramChannel(sources.botTimeout ?? DEFAULT_BOT_TIMEOUT);
  }

  /**
   * Loads the user's code. A game module is tested by playing it, unless `isChecked` says that another thread did that.
   */
  static async load(sources: CodeSources, { isChecked = false } = {}): Promise<Loader> {
    const loader = new Loader(sources);
    await loader.loadBots();
    const { game } = sources;
    if (game === undefined || (typeof game === 'string' && !isModulePath(game))) return loader;
    const { text, value } = await loader.import(game);
    const own = (loader.own = typeof game === 'string' ? loadOwnGame(value, game) : loadGameObject(game));
    loader.paths.push(...own.sheetFiles.map(({ file }) => file.name));
    loader.gameSummary = { outline: own.outline, digest: digestText(text + (isChecked ? '' : own.tryOut())) };
    return loader;
  }

  /** The names of the user's bots. */
  get botNames(): string[] {
    return this.bots.map(({ name }) => name);
  }

  /** Adds the bots of a class. A student who has none still counts among the code that shards must agree on. */
  enterClass(students: readonly StudentBot[]): void {
    this.sources = { ...this.sources, students };
    for (const { name, digest, program } of students) {
      if ('reason' in program) this.botSummaries.push({ name, digest });
      else this.add(createProgramBot(name, program, this.channel), digest);
    }
  }

  /** The game that was asked for, or else the one that `otherwise` finds, with the user's bots. */
  game(otherwise: () => Game): Game {
    const { sources, own, bots } = this;
    const game = own?.game ?? (typeof sources.game === 'string' ? findGameByName(sources.game) : otherwise());
    if (!own && this.botSummaries.length === 0) return game;
    const isLive = [sources.game, ...Object.values(sources.botModules ?? {})].some(
      (one) => one instanceof Object,
    );
    const summary: UserCodeSummary = { game: this.gameSummary, bots: this.botSummaries };
    return {
      ...withBots(game, bots),
      userCode: { sources: isLive ? undefined : sources, flags: toFlags(sources), summary },
    };
  }

  /** The game of one input, which must be the one that was asked for, if any was. */
  findInputGame(input: GameInput): Game {
    const game = this.game(() => detectGame(input));
    return this.sources.game === undefined ? game : requireSameGame(game, input);
  }

  /** The game of an experiment. A game that the sources name wins over the experiment's `game` field. */
  findExperimentGame(fields: Fields): Game {
    const { game: name } = fields.read(z.object({ game: z.string().optional() }));
    if (name !== undefined) refuseCode(name, fields.placeOf(['game']));
    return this.game(() => readGameField(fields));
  }

  refuseOtherShard({ game: name, userCode, path }: SavedShard): void {
    const game = this.game(() => findGameByName(name));
    if (
      game.name !== name ||
      (userCode as UserCodeSummary | undefined)?.game?.digest !== this.gameSummary?.digest
    )
      throw new InputError('was played with another game, or another version of this module or its sheets', {
        file: path,
      });
  }

  /** Warns of each bot that has no seat. Call it once all the seats are filled. */
  warnOfIdleBots(warn: Warn | undefined): void {
    for (const name of this.botNames)
      if (!this.seated.has(name)) warn?.(`the bot ${name} was given no seat, and does not play`);
  }

  /** Ends the bots' programs. */
  async close(): Promise<void> {
    await Promise.all(this.bots.map(async (bot) => bot.close?.()));
  }

  private async loadBots(): Promise<void> {
    const { botModules = {}, botPrograms = {}, students, botTimeout } = this.sources;
    const names = [...Object.keys(botModules), ...Object.keys(botPrograms)];
    checkNames('bot', names);
    if (botTimeout !== undefined && names.length === 0 && !students)
      throw new InputError('--bot-timeout needs --bot or --bot-program');
    const seconds = botTimeout ?? DEFAULT_BOT_TIMEOUT;
    for (const [name, source] of Object.entries(botModules)) await this.loadModuleBot(name, source, seconds);
    for (const [name, command] of Object.entries(botPrograms))
      this.add(createProgramBot(name, { words: ['/bin/sh', '-c', command] }, this.channel), command);
    if (students) this.enterClass(students);
  }

  private async loadModuleBot(name: string, source: string | BotFunction, seconds: number): Promise<void> {
    const file = typeof source === 'string' ? source : `<${name}>`;
    try {
      const { text, value: choose } = await this.import(source);
      if (typeof choose !== 'function')
        throw new InputError(
          'its default export must be a function, as in `export default ({ moves }) => moves[0]`',
          { file },
        );
      this.add(createModuleBot(name, choose as BotFunction, file, seconds), text);
    } catch (error) {
      if (!(error instanceof InputError && this.sources.keepsBrokenBots)) throw error;
      // A path that cannot be read is not the bot's fault, so `readText` still refuses it.
      this.add(createBrokenBot(name, error), readText(file).text);
    }
  }

  private add(bot: Bot, text: string): void {
    const policy: Bot['policy'] = (...match) => {
      this.seated.add(bot.name);
      return bot.policy(...match);
    };
    this.bots.push({ ...bot, policy });
    this.botSummaries.push({ name: bot.name, digest: digestText(text) });
  }

  private async import(source: string | object): Promise<{ text: string; value: unknown }> {
    if (typeof source !== 'string') return { text: '', value: source };
    this.paths.push(source);
    return importDefault(source);
  }
}

/** A scenario may leave its game to the flag, but not name another. */
export function refuseOtherGame(scenario: Fields, game: Game): void {
  const { game: name } = scenario.read(z.object({ game: z.string().optional() }));
  if (name === undefined || name.toLowerCase() === game.name.toLowerCase()) return;
  const place = scenario.placeOf(['game']);
  refuseCode(name, place);
  throw new InputError(
    `this is a scenario of ${quote(name)}, but the game given is ${quote(game.name)}`,
    place,
  );
}

/** Returns the game, or throws if the input belongs to another game. */
export function requireSameGame(game: Game, input: GameInput): Game {
  if (!('parts' in input) && isScenarioPath(input.name)) refuseOtherGame(readYaml(input), game);
  else if (game.scenarioSchema)
    throw new InputError(`${game.title} is played from a scenario, whose name ends in .yaml, .yml or .json`);
  return game;
}

/** Calls `use` with a loader, and then ends the programs of its bots. */
export async function withLoader<Result>(
  sources: CodeSources,
  use: (loader: Loader) => Result | Promise<Result>,
): Promise<Result> {
  const loader = await Loader.load(sources);
  try {
    return await use(loader);
  } finally {
    await loader.close();
  }
}
