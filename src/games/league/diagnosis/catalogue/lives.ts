import { Random } from '../../../../core/random.ts';
import type { AngelKind } from '../../angels.ts';
import { drawTerrain, repeated, several } from '../../assignment/scripts.ts';
import { div } from '../../engine/arithmetic.ts';
import { HERO_CLASSES, type LeagueInput } from '../../vocabulary.ts';
import { parted, STURDY } from './battles.ts';
import type { Drafts, ProbeGames, VisitedHero } from './drafts.ts';

const RANDOM_GAMES = 60;

/** A move in each direction, into the middle of a map. */
export function* moves(drafts: Drafts): ProbeGames {
  for (const name of HERO_CLASSES)
    for (const [letter, row, col] of [
      ['U', 2, 1],
      ['D', 0, 1],
      ['L', 1, 2],
      ['R', 1, 0],
    ] as const)
      yield drafts.next(drafts.start(['LLL', 'LLL', 'LLL'], [name, row, col]), letter);
  yield drafts.next(drafts.start(['LL'], ['knight', 0, 0], ['rogue', 0, 1]), 'RL');
}

/** Each angel on each class: unhurt, hurt, at a level, dead, in company and elsewhere. */
export function* visits(drafts: Drafts): ProbeGames {
  for (const kind of drafts.rulebook.angelKinds) {
    for (const name of HERO_CLASSES) {
      yield drafts.lone(name, kind);
      yield drafts.lone(name, ...repeated(13, 'DarkAngel'), kind);
      yield drafts.lone(name, 'LevelUpAngel', 'Dracula', kind);
      yield drafts.lone(
        name,
        'XPAngel',
        'TheDoomer',
        kind,
        ...(kind === 'Spawner' ? [] : ['Spawner' as const]),
      );
      yield drafts.visit(drafts.duel('D', [name], ['wizard']), 0, kind);
    }
    yield drafts.visit(drafts.duel('V', ['pyromancer'], ['wizard']), 0, kind);
    const elsewhere = { ...drafts.lineUp('LL', ['rogue']), angels: [[{ kind, row: 0, col: 1 }]] };
    yield drafts.next(elsewhere, 'R');
    yield drafts.visit(drafts.next(drafts.lone('knight'), 'D'), 0, kind);
  }
  for (const name of HERO_CLASSES) {
    for (const kind of ['DarkAngel', 'Dracula'] as const) {
      for (const entrant of [[name], [name, 'TheDoomer', 'Spawner']] as const) {
        const ways = drafts.wounded(entrant, 'DarkAngel', 'Dracula', 'SmallAngel');
        yield* drafts.nearest(ways, 0, (way) => {
          const game = drafts.lone(...way, kind);
          return way.at(-1) !== kind && !drafts.playHeroes(game)[0]!.alive && game;
        });
      }
    }
    for (const count of [2, 4, 5, 6, 7, 10]) yield drafts.lone(name, ...repeated(count, 'XPAngel'));
    yield drafts.lone(name, ...repeated(3, 'LevelUpAngel'), 'DarkAngel', 'XPAngel');
    yield drafts.lone(...drafts.atLevel(name, 2), 'DarkAngel', 'LevelUpAngel', 'DarkAngel', 'LifeGiver');
  }
}

/** An effect outlasts a level, from whatever source, and any other visit. */
export function* lastingEffects(drafts: Drafts): ProbeGames {
  for (const attacker of ['knight', 'pyromancer', 'rogue'] as const) {
    const duel = drafts.duel('D', [attacker], drafts.atLevel('wizard', STURDY));
    for (const kind of ['LevelUpAngel', 'XPAngel', 'LifeGiver'] as const)
      yield* parted(drafts, drafts.visit(duel, 1, kind));

    yield* parted(drafts, drafts.duel('D', drafts.nearlyDead([attacker]), drafts.atLevel('pyromancer', 4)));
    const first = drafts.duel('D', drafts.atLevel(attacker, 5), drafts.atLevel('knight', STURDY));
    yield* parted(drafts, drafts.next(drafts.visit(first, 0, 'LifeGiver'), '__'));
  }
}

/** What the dead do, and what the revived keep. */
export function* revivals(drafts: Drafts): ProbeGames {
  for (const name of HERO_CLASSES) {
    const dead = drafts.lone(name, 'TheDoomer');
    yield drafts.next(drafts.visit(drafts.next(dead, 'R'), 0, 'Spawner'), 'D');
    yield drafts.lone(...drafts.atLevel(name, 3), 'TheDoomer', 'Spawner', 'XPAngel');
    yield drafts.lone(name, 'LevelUpAngel', 'TheDoomer', 'Spawner', ...repeated(9, 'LifeGiver'));
    yield drafts.duel('L', [name], ['knight', 'TheDoomer']);
    yield drafts.next(drafts.lineUp('DDD', [name], ['rogue', 'TheDoomer'], ['knight']), 'R_L');
    yield drafts.next(drafts.lineUp('DDD', ['rogue', 'TheDoomer'], [name], ['knight']), '_L_', '__L', '__L');
    const revived: AngelKind[] = ['TheDoomer', 'Spawner', ...repeated(9, 'LifeGiver')];
    const sturdy = drafts.atLevel('pyromancer', STURDY);
    yield drafts.duel('L', [name, 'DamageAngel', ...revived], sturdy);
    yield drafts.duel('L', [...drafts.atLevel(name, 2), ...revived], sturdy);
    for (const attacker of ['knight', 'pyromancer', 'rogue'] as const) {
      const duel = drafts.duel('D', drafts.atLevel(attacker, 1), [name, 'TheDoomer', 'Spawner']);
      yield* parted(drafts, drafts.visit(duel, 1, 'Spawner', 'LifeGiver'));
    }
    // An effect kills, with the attacker still there and with it gone.
    for (const attacker of ['pyromancer', 'rogue'] as const) {
      const duel = [...drafts.wounded([name], 'DarkAngel').values()]
        .map((way) => drafts.duel('L', [attacker], way))
        .find((game) =>
          drafts
            .playHeroes(game)
            .some(({ id, alive, hp, effect }) => id === 1 && alive && hp <= effect!.damage),
        );
      if (!duel) continue;
      yield drafts.visit(drafts.next(duel, '__'), 1, 'Spawner');
      yield* parted(drafts, drafts.visit(drafts.next(duel, 'D_'), 1, 'Spawner', 'LifeGiver'));
    }
  }
}

/** Heroes on both sides of each threshold and between them, and then the shifts that they get. */
export function* strategies(drafts: Drafts): ProbeGames {
  for (const name of HERO_CLASSES) {
    const draftTurn = (way: VisitedHero): LeagueInput => drafts.next(drafts.lone(...way), '_');
    const entrants: VisitedHero[] = [[name], [name, 'LevelUpAngel'], drafts.atLevel(name, 6)];
    for (const entrant of entrants) {
      const { maxHp, kind } = drafts.playHeroes(drafts.lone(...entrant))[0]!;
      const ways = drafts.wounded(entrant, 'Dracula', 'DarkAngel', 'SmallAngel');
      for (const divisor of [kind.strategies.attackBelow, kind.strategies.attackAbove]) {
        const threshold = div(maxHp, divisor);
        for (const side of [-1, 0, 1])
          yield* drafts.nearest(
            ways,
            threshold,
            (way, hp) => Math.sign(hp - threshold) === side && draftTurn(way),
          );
      }
      for (const share of entrant.length > 1 ? [] : [0.08, 0.12, 0.155, 0.18, 0.22, 0.28, 0.4, 0.6])
        yield* drafts.nearest(ways, maxHp * share, draftTurn);
    }

    for (const level of [0, 3]) {
      const ways = drafts.wounded(drafts.atLevel(name, level), 'DarkAngel');
      const maxHp = Math.max(...ways.keys());
      const { attackAbove, attackBelow, defendBelow } = drafts.rulebook.kinds[name].strategies;
      for (const [low, high] of [
        [maxHp / attackAbove, maxHp / attackBelow],
        [0, maxHp / defendBelow],
      ] as const) {
        const within = (gameOf: (way: VisitedHero) => LeagueInput): LeagueInput[] =>
          drafts.nearest(ways, (low + high) / 2, (way, hp) => hp > low && hp < high && gameOf(way));
        for (const victim of HERO_CLASSES)
          yield* within((way) => drafts.duel('D', way, drafts.atLevel(victim, STURDY)));
        yield* within((way) => drafts.next(drafts.lone(...way), 'R', '_'));
        yield* within((way) => {
          const apart = drafts.next(drafts.lineUp('DD', way, drafts.atLevel('pyromancer', STURDY)), '__');
          return drafts.next(drafts.visit(apart, 0, ...repeated(5, 'LifeGiver')), 'R_');
        });
      }
    }

    // An effect is on the hero when its HP calls for a strategy.
    const ways = drafts.wounded(drafts.atLevel(name, 4), 'DarkAngel');
    for (const [attacker, damage] of [
      ['knight', 310],
      ['pyromancer', 560],
      ['rogue', 300],
    ] as const) {
      for (const left of [90, 200])
        yield* drafts.nearest(ways, damage + left, (way) =>
          drafts.next(drafts.duel('D', [attacker], way), 'RD'),
        );
    }
  }
}

/** Seeded random games, for mistakes that the planned games do not foresee. */
export function* randomGames(drafts: Drafts): ProbeGames {
  const random = new Random(drafts.stage);
  const terrain = (): string => several(4, () => drawTerrain(random)).join('');
  for (let count = 0; count < RANDOM_GAMES; count++) {
    const cols = random.shuffle([0, 1, 2].slice(0, 2 + (count % 2)));
    let game = drafts.start([terrain()], ...cols.map((col) => [random.pick(HERO_CLASSES), 0, col] as const));
    for (let tries = 0; tries < 20 && game.moves.length < 5; tries++) {
      const letters = drafts.playHeroes(game).map(({ col }) => (random.below(4) > col ? 'R' : '_'));
      const angel = repeated(random.below(2), random.pick(drafts.rulebook.angelKinds));
      const longer = drafts.visit(drafts.next(game, letters.join('')), random.below(cols.length), ...angel);
      if (drafts.isFair(longer)) game = longer;
    }
    if (game.moves.length > 0) yield game;
  }
}
