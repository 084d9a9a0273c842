import { distinct } from '../../../core/lists.ts';
import { together, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import { playScript } from '../engine/script.ts';
import type { AngelKind } from '../angels.ts';
import { stageOf, type LeagueInput } from '../vocabulary.ts';

/** With a hero, the situation shows in the output only if that hero lives to the end. */
type Note = (situation: string, survivor?: Hero) => void;

const KILLERS: Partial<Record<AngelKind, string>> = {
  DarkAngel: 'dark-angel',
  Dracula: 'dracula',
  TheDoomer: 'the-doomer',
};

function fights(input: LeagueInput, rulebook: Rulebook, note: Note): Observer {
  let round = 0;
  let lastKilled: Hero | undefined;
  const sufferers = new Set<Hero>();
  return {
    roundStarted(event) {
      round = event.round;
      lastKilled = undefined;
    },
    effectRan({ hero, effect }) {
      const wantsToMove = input.moves[round - 1]![hero.id] !== '_';
      if (wantsToMove) note(`${effect.ability}-and-a-move`, hero);
    },
    killedByEffect: ({ hero }) => note(`${hero.effect!.ability}-kills-over-time`),
    hit({ victim }) {
      if (victim.effectRoundsLeft > 0) sufferers.add(victim);
    },
    wounded({ hero, effect }) {
      if (sufferers.delete(hero) && effect && round < input.moves.length) note('effect-replaced', hero);
    },
    killedInFight({ hero, killer }) {
      // A program that walks the map in search of fights logs these two the other way round.
      const isOutOfMapOrder = lastKilled && (hero.row - lastKilled.row || hero.col - lastKilled.col) < 0;
      if (isOutOfMapOrder && stageOf(input) === 2) note('order-of-fights');
      if (rulebook.experience.forKill(killer, hero) === 0) note('kill-worth-no-xp', killer);
      if (lastKilled === killer) note('mutual-kill');
      lastKilled = hero;
    },
  };
}

function angels(note: Note): Observer {
  let angel: AngelKind;
  let visits = 0;
  return {
    angelSpawned({ kind }) {
      angel = kind;
      visits = 0;
    },
    angelVisited() {
      if (++visits === 2) note(angel === 'Spawner' ? 'spawner-revives-two' : 'angel-visits-two');
    },
    killedByAngel() {
      const killer = KILLERS[angel];
      if (killer) note(`${killer}-kills`);
    },
  };
}

/** Mistakes hide in these as well, though no number or reading stands for them. */
export function situationsIn(input: LeagueInput, rulebook: Rulebook): string[] {
  const noted: [string, Hero | undefined][] = [];
  const note: Note = (situation, survivor) => void noted.push([situation, survivor]);
  for (const hero of playScript(input, rulebook, together(fights(input, rulebook, note), angels(note)))) {
    const { row, col } = input.heroes[hero.id]!;
    if (hero.row !== row) note(hero.row < row ? 'move-up' : 'move-down', hero);
    if (hero.col !== col) note(hero.col < col ? 'move-left' : 'move-right', hero);
  }
  return distinct(noted.filter(([, survivor]) => survivor?.alive ?? true).map(([situation]) => situation));
}
