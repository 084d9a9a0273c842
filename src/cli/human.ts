import { existsSync, readSync, rmSync } from 'node:fs';
import { format, parse } from 'node:path';
import { isatty } from 'node:tty';
import { writeText } from '../core/files.ts';
import { InputError } from '../core/input-error.ts';
import { distinct } from '../core/lists.ts';
import { shellWord } from '../core/shell-word.ts';
import { printable } from '../reports/printable.ts';
import { HUMAN, type Bot, type Match } from '../turns/bots.ts';
import type { Policy, TurnGame } from '../turns/contract.ts';
import { CodeFault } from '../turns/faults.ts';
import { legalTexts, readMove } from '../turns/written-move.ts';
import { formatMoves, formatView } from './human-screen.ts';

const LEAVE = /^(q|quit|exit)$/i;
const RETRY_MILLISECONDS = 20;

const tell = (text: string): void => void process.stderr.write(printable(text));

/** A byte at a time, so that nothing is taken from stdin beyond the line. Undefined at its end. */
function readLine(): string | undefined {
  const bytes: number[] = [];
  for (const byte = Buffer.alloc(1); byte[0] !== 0x0a;) {
    try {
      if (readSync(0, byte) === 0) break;
      bytes.push(byte[0]!);
    } catch (error) {
      // A stdin that it shares with stderr does not block.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
  return bytes.length > 0 ? Buffer.from(bytes).toString().trim() : undefined;
}

/** Shows the turn, and asks until it hears a legal move. */
function ask(game: TurnGame, state: unknown, name: string): { move: unknown } | 'left' | 'ended' {
  const moves = distinct(legalTexts(game, state));
  // Numbers beside moves that are numbers would make an answer mean two things.
  const isNumbered = !moves.some((move, at) => /^\d+$/.test(move) && move !== String(at + 1));
  const view = formatView(game.view(state, game.turn(state)!));
  tell(`\n== ${name} to move\n${view}\n${formatMoves(moves, isNumbered)}`);
  for (;;) {
    tell(`Your move${isNumbered ? ', or its number' : ''} (quit saves the game): `);
    const entry = readLine();
    // A terminal has echoed the line's end.
    if (!isatty(0)) tell('\n');
    if (entry === undefined) return 'ended';
    if (LEAVE.test(entry) && !moves.includes(entry)) return 'left';
    const chosen = isNumbered && /^\d+$/.test(entry) ? moves[Number(entry) - 1] : undefined;
    try {
      return { move: readMove(game, state, chosen ?? entry, name) };
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof CodeFault) throw error;
      tell(`${error.reason}\n`);
    }
  }
}

/** Beside the scenario, whose side files it shares, and in place of no other file. */
function freePathBeside(scenario: string): string {
  const { dir, name } = parse(scenario);
  for (let number = 1; ; number++) {
    const path = format({
      dir,
      name: `${name.replace(/-saved(-\d+)?$/, '')}-saved${number > 1 ? `-${number}` : ''}`,
      ext: '.yaml',
    });
    if (!existsSync(path)) return path;
  }
}

/** The person at the terminal. `flags` are those that a saved scenario needs to go on. */
export class Human implements Bot {
  readonly name = HUMAN;
  /** Whether they broke the game off, which is then saved. */
  hasLeft = false;
  private savedAs: string | undefined;

  constructor(
    private readonly scenario: string,
    private readonly flags: readonly string[] = [],
  ) {}

  policy(game: TurnGame, _setup: unknown, { names, scenarioSoFar }: Match): Policy {
    const save = (): void => writeText((this.savedAs ??= freePathBeside(this.scenario)), scenarioSoFar!());
    return (state) => {
      // Ctrl-C cannot be caught while this thread waits, so the game is saved ahead of it.
      if (isatty(0)) save();
      const answer = ask(game, state, names[game.turn(state)!]!);
      if (typeof answer === 'object') return answer.move;
      this.hasLeft = answer === 'left' || isatty(0);
      if (this.hasLeft) save();
      return undefined;
    };
  }

  /** To be called when play has stopped. */
  finish(): void {
    if (this.savedAs === undefined) return;
    if (this.hasLeft)
      tell(`\nSaved. To go on: ${['sim', 'run', this.savedAs, ...this.flags].map(shellWord).join(' ')}\n`);
    else rmSync(this.savedAs, { force: true });
  }
}
