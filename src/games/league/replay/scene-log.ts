import { together, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { explainer } from '../output/explainer.ts';
import { greatMagician, nameOf } from '../output/great-magician.ts';
import type { Cell } from '../vocabulary.ts';
import { refuseBeyond } from './limits.ts';
import type { Cause, Line, Scene } from './recording.ts';

interface OpenScene extends Scene {
  readonly heroes: number[];
  readonly deaths: number[];
  readonly lines: Line[];
  cause?: Cause;
}

/** Sorts the lines of the Great Magician and of `--explain` into the scenes of each round. */
export class SceneLog {
  readonly rounds: OpenScene[][] = [[]];
  private lineCount = 0;
  private fighters: readonly Hero[] = [];
  /** By victim. A hero holds one effect, so only the last fight that left one counts. */
  private readonly causes = new Map<number, Cause>();

  readonly observer: Observer = together(
    {
      roundStarted: () => void this.rounds.push([]),
      effectRan: ({ hero }) => this.openTurn(hero),
      strategyApplied: ({ hero }) => this.openTurn(hero),
      fightStarted: ({ first, second }) => this.openFight(first, second),
      wounded: ({ hero, effect }) => effect && this.noteCause(hero),
      angelSpawned: (angel) => this.open(angel.verb, angel, []),
      angelVisited: ({ hero }) => void this.current!.heroes.push(hero.id),
      killedByEffect: ({ hero }) => {
        this.bury(hero);
        this.current!.cause = this.causeOfEffectOn(hero);
      },
      killedInFight: ({ hero }) => this.bury(hero),
      killedByAngel: ({ hero }) => this.bury(hero),
    },
    greatMagician((text) => this.add({ text, logged: true })),
    {
      ...explainer((text) => this.add({ text: text.trim() })),
      hit: (hit) => {
        const told: string[] = [];
        explainer((text) => told.push(text.trim())).hit!(hit);
        this.add({ text: told[0]!, steps: told.slice(1) });
      },
    },
  );

  causeOfEffectOn(hero: Hero): Cause {
    return this.causes.get(hero.id)!;
  }

  private get current(): OpenScene | undefined {
    return this.rounds.at(-1)!.at(-1);
  }

  private open(kind: Scene['kind'], { row, col }: Cell, heroes: number[]): void {
    this.rounds.at(-1)!.push({ kind, row, col, heroes, deaths: [], lines: [] });
  }

  /** Turns come first in a round, so an open scene of this hero is its turn. */
  private openTurn(hero: Hero): void {
    if (this.current?.heroes[0] !== hero.id) this.open('turn', hero, [hero.id]);
  }

  private openFight(first: Hero, second: Hero): void {
    this.fighters = [first, second];
    this.open('fight', first, [first.id, second.id]);
  }

  private noteCause(victim: Hero): void {
    this.causes.set(victim.id, {
      round: this.rounds.length - 1,
      scene: this.rounds.at(-1)!.length - 1,
      victim: victim.id,
      attacker: nameOf(this.fighters.find(({ id }) => id !== victim.id)!),
    });
  }

  private bury(hero: Hero): void {
    this.current!.deaths.push(hero.id);
  }

  private add(line: Line): void {
    this.lineCount += 1 + (line.steps?.length ?? 0);
    refuseBeyond('lines of events', this.lineCount);
    this.current!.lines.push(line);
  }
}
