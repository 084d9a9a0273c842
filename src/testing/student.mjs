// @ts-nocheck
// A student's League program, which shares no code with `sim`: node student.mjs [--<mistake>...] [input [output]]
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** What each switch makes it do. With none, it plays by the rules. */
export const MISTAKES = {
  'no-mutual-xp': 'gives no XP when both heroes die',
  'xp-angel-levels': 'does not raise the abilities with a level from XPAngel',
  'silent-dark-angel': 'does not log a kill by DarkAngel',
  'strategy-before-fight': 'applies a strategy only when a fight follows',
  'kill-at-least-200': 'gives at least 200 XP for a kill',
  'execute-at-cap': "takes Execute's cap for its limit",
  'revival-resets-level': 'revives a hero at level 0',
  'slam-0.79': "has 0.79 for Slam's modifier against a Rogue",
  'life-giver-110': 'has LifeGiver heal a Wizard by 110',
  'truncated-hits': 'cuts the fraction off a hit',
  'burn-stuns': 'lets Ignite stun',
  'shared-modifiers': 'shifts all heroes of a class at once',
  'neutral-stays': 'shifts no modifier that is exactly 1',
  'critical-by-round': 'counts rounds, not fights, for a critical Backstab',
  'critical-kept': 'keeps a critical Backstab that falls outside woods for the next fight in woods',
  'slam-keeps-damage': "lets an older effect's damage go on after Slam",
  'corpse-stops-fight': 'has no fight on a cell where a dead hero lies',
  'attack-then-defend': "defends at once if an attack's cost brings the HP low enough",
  'stale-strategy': 'has a stunned hero apply its last strategy again',
  'last-stays-stunned': "never ends the stun of the input's last hero",
  'modified-execution': "applies the modifier to Execute's outright kill",
  'burn-keeps-stun': 'lets an older stun go on after Ignite',
  'attack-at-threshold': 'attacks at an HP equal to the lower threshold',
  'levels-twice-in-strategy': "counts a level's HP twice in the thresholds of the strategies",
  'no-execute-cap': "lets Execute's limit grow past its cap",
  'no-deflect-cap': "lets Deflect's share grow past its cap",
  'dead-walk': 'moves the dead',
  'revived-not-attacked': 'deals no damage to a hero that has been revived',
  'short-rows': 'takes the terrain beyond as many columns as there are rows for desert',
  'needs-angels': 'crashes on a round without angels',
  'no-levels': 'never gains a level',
  'misspelt-spawn': 'prints "spawnd"',
  'last-level-only': 'logs only the last of several levels',
  'square-maps': 'crashes on a map that is not square',
  'heroes-as-rounds': 'crashes unless there are as many heroes as rounds',
  'one-digit-row': "reads only the first digit of an angel's row",
  'no-row-0': 'never moves up to row 0',
  'spawner-crash': 'crashes when Spawner revives a hero',
  'forty-heroes': 'crashes on more than 40 heroes',
  'lone-hero-crash': 'crashes when an angel comes and there is only one hero',
  'twenty-cells': 'does not move a hero outside the first 20 rows and columns',
  'effect-per-hero': 'ticks an effect once for each other hero',
  'critical-once': 'lets a Rogue hit critically only in its first fight',
  'land-bonus-stays': 'keeps the land bonus after a fight on the home terrain',
  'first-level-for-both': 'has both heroes of a fight attack at the level of the first',
  'moves-backwards': 'gives the first hero the move of the last, and so on',
  'moves-skip-the-dead': 'gives the moves of a round to the living alone, in turn',
  'fifth-never-dies': 'lets no effect kill a hero whose id is 4 or more',
  'visits-before-kills': 'logs the fights of a round after its angels',
  'dracula-shifts-one': "has Dracula shift only a Knight's Execute",
  'knight-on-knight-shifts': "shifts Execute's modifier against a Knight by angels alone",
  'defence-too-low': "takes a Wizard's HP down to a third as it defends with an HP that 5 does not divide",
  'fights-by-cell': 'takes the fights in the order of the map',
  'alive-at-zero': 'keeps a hero with 0 HP alive, which is an open rule',
  'longer-stun': 'does not count a stun down in the round when its effect kills, which is an open rule',
  'rounded-cost': "rounds an attack strategy's cost to the nearest, which is an open rule",
};

const f = Math.fround;
const div = (a, b) => Math.trunc(a / b);
const product = (...factors) => factors.reduce((a, b) => f(a * f(b)), 1);

const ORDER = 'KPRW';
// prettier-ignore
const CLASSES = {
  K: { name: 'Knight', hp: [900, 80], home: 'L', bonus: 1.15, mods: [[1, 1.1, 1.15, 0.8], [1.2, 0.9, 0.8, 1.05]], plan: [3, 2, 5, 0.5, 4, -0.2] },
  P: { name: 'Pyromancer', hp: [500, 50], home: 'V', bonus: 1.25, mods: [[1.2, 0.9, 0.8, 1.05], [1.2, 0.9, 0.8, 1.05]], plan: [4, 3, 4, 0.7, 3, -0.3] },
  R: { name: 'Rogue', hp: [600, 40], home: 'W', bonus: 1.15, mods: [[0.9, 1.25, 1.2, 1.25], [0.8, 1.2, 0.9, 1.25]], plan: [7, 5, 7, 0.4, 2, -0.1] },
  W: { name: 'Wizard', hp: [400, 30], home: 'D', bonus: 1.1, mods: [[1.2, 0.9, 0.8, 1.05], [1.4, 1.3, 1.2, 0]], plan: [4, 2, 10, 0.6, 5, -0.2] },
};
const ANGELS = {
  DamageAngel: { shift: [0.15, 0.2, 0.3, 0.4] },
  DarkAngel: { hits: true, hp: [-40, -30, -10, -20] },
  Dracula: { hits: true, shift: [-0.2, -0.3, -0.1, -0.4], hp: [-60, -40, -35, -20] },
  GoodBoy: { shift: [0.4, 0.5, 0.4, 0.3], hp: [20, 30, 40, 50] },
  LevelUpAngel: { shift: [0.1, 0.2, 0.15, 0.25] },
  LifeGiver: { hp: [100, 80, 90, 120] },
  SmallAngel: { shift: [0.1, 0.15, 0.05, 0.1], hp: [10, 15, 20, 25] },
  Spawner: { life: [200, 150, 180, 120] },
  TheDoomer: { hits: true },
  XPAngel: { xp: [45, 50, 40, 60] },
};
const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1], _: [0, 0] };

/**
 * @param {string} input
 * @param {readonly (keyof typeof MISTAKES)[]} mistakes
 * @returns {string}
 */
export function play(input, mistakes = []) {
  const has = (mistake) => mistakes.includes(mistake);
  const words = input.trim().split(/\s+/);
  let read = 0;
  const word = () => words[read++];
  const list = (count, item) => Array.from({ length: Number(count) }, (_, at) => item(at));

  const [rows, cols] = [word(), word()];
  if (has('square-maps') && rows !== cols) throw new RangeError('index out of bounds');
  const map = list(rows, word);
  const shared = {};
  const heroes = list(word(), (id) => {
    const [letter, row, col] = [word(), Number(word()), Number(word())];
    const kind = CLASSES[letter];
    const own = kind.mods.map((mods) => mods.map(f));
    if (has('slam-0.79') && letter === 'K') own[1][2] = f(0.79);
    const mods = has('shared-modifiers') ? (shared[letter] ??= own) : own;
    const fresh = { hp: kind.hp[0], level: 0, skill: 0, xp: 0, fights: 0, dead: false, effect: { left: 0 } };
    return { ...fresh, letter, kind, at: ORDER.indexOf(letter), name: `${kind.name} ${id}`, row, col, mods };
  });
  if (has('forty-heroes') && heroes.length > 40) throw new RangeError('index out of bounds');
  const moves = list(word(), word);
  if (has('heroes-as-rounds') && heroes.length !== moves.length) throw new RangeError('index out of bounds');
  const hasAngels = read < words.length;
  const angels = moves.map(() => (hasAngels ? list(word(), () => word().split(',')) : []));
  if (has('needs-angels') && angels.some(({ length }) => length === 0)) throw new TypeError('no angel');

  if (has('lone-hero-crash') && heroes.length === 1 && angels.flat().length > 0)
    throw new RangeError('no second hero');

  const lines = [];
  let now = 0;
  const maxOf = ({ kind, level }) => kind.hp[0] + kind.hp[1] * level;
  const together = (a, b) => a.row === b.row && a.col === b.col;

  function wound(hero, damage) {
    hero.hp -= damage;
    hero.dead = has('alive-at-zero') ? hero.hp < 0 : hero.hp <= 0;
  }

  function shift(hero, amount, angel) {
    const isKnight = hero.letter === 'K';
    const slots = has('dracula-shifts-one') && angel === 'Dracula' && isKnight ? 1 : 2;
    const spares = isKnight && !(has('knight-on-knight-shifts') && angel);
    for (const [slot, mods] of hero.mods.slice(0, slots).entries())
      for (const at of mods.keys())
        if (has('neutral-stays') ? Math.abs(mods[at] - 1) > 0.001 : !spares || slot + at > 0)
          mods[at] = f(mods[at] + f(amount));
  }

  function earn(hero, xp, raisesSkill = true) {
    hero.xp += xp;
    const isDue = () => !has('no-levels') && hero.xp >= 250 + 50 * hero.level;
    while (isDue()) {
      hero.level++;
      if (raisesSkill) hero.skill++;
      hero.hp = maxOf(hero);
      if (!has('last-level-only') || !isDue()) lines.push(`${hero.name} reached level ${hero.level}`);
    }
  }

  function chooseStrategy(hero) {
    const [low, high, cost, up, gain, down] = hero.kind.plan;
    const max = maxOf(hero) + (has('levels-twice-in-strategy') ? hero.kind.hp[1] * hero.level : 0);
    const isLow = () => hero.hp < div(max, low);
    const defend = () => {
      const isSpoilt = has('defence-too-low') && hero.letter === 'W' && hero.hp % gain !== 0;
      hero.hp = isSpoilt ? Math.ceil(hero.hp / 3) : hero.hp + div(hero.hp, gain);
      shift(hero, down);
    };
    const charge = () => {
      hero.hp -= has('rounded-cost') ? Math.round(hero.hp / cost) : div(hero.hp, cost);
      shift(hero, up);
      if (has('attack-then-defend') && isLow()) defend();
    };
    const isMiddling =
      hero.hp > div(max, low) - Number(has('attack-at-threshold')) && hero.hp < div(max, high);
    hero.strategy = isMiddling ? charge : isLow() ? defend : undefined;
    hero.strategy?.();
  }

  function takeTurn(hero, move) {
    const { effect } = hero;
    const isStuck = has('last-stays-stunned') && hero === heroes.at(-1);
    hero.stunned = effect.stuns && (isStuck || effect.left > (effect.overstays ? -1 : 0));
    hero.stunned ||= effect.stunLeft-- > 0;
    if (effect.left-- > 0) {
      hero.hp -= effect.damage * (has('effect-per-hero') ? heroes.length - 1 : 1);
      if (has('fifth-never-dies') && heroes.indexOf(hero) >= 4) hero.hp = Math.max(1, hero.hp);
      hero.dead = hero.hp <= 0;
      effect.overstays ||= hero.dead && has('longer-stun');
    }
    if (!hero.dead && hero.stunned && has('stale-strategy')) hero.strategy?.();
    if (hero.dead || hero.stunned) return;
    if (hasAngels && !has('strategy-before-fight')) chooseStrategy(hero);
    if (has('no-row-0') && move === 'U' && hero.row === 1) return;
    step(hero, move);
  }

  function step(hero, move) {
    if (has('twenty-cells') && Math.max(hero.row, hero.col) >= 20) return;
    hero.row += STEPS[move][0];
    hero.col += STEPS[move][1];
  }

  const isCriticalDue = (hero) =>
    hero.keptCritical ||
    (has('critical-by-round') ? now : hero.fights) % (has('critical-once') ? Infinity : 3) === 0;

  /** `taken` is the opponent's damage before modifiers. */
  function attack(hero, victim, taken) {
    const { letter, kind } = hero;
    const { skill } = has('first-level-for-both')
      ? heroes.find((one) => one === hero || one === victim)
      : hero;
    const terrain = has('short-rows') && hero.col >= rows ? 'D' : map[hero.row]?.[hero.col];
    hero.isAtHome = terrain === kind.home || (has('land-bonus-stays') && hero.isAtHome);
    const land = hero.isAtHome ? kind.bonus : 1;
    const [first, second] = hero.mods.map((mods) => mods[victim.at]);
    const grown = (start, growth) => f(f(start) + product(growth, skill));
    const plain = (base) => Math.round(product(base, land));
    const hit = (base, mod) => (has('truncated-hits') ? Math.trunc : Math.round)(product(plain(base), mod));
    const both = (a, b, effect) => ({
      damage: hit(a, first) + hit(b, second),
      plain: plain(a) + plain(b),
      effect,
    });
    if (letter === 'K') {
      const share = has('execute-at-cap')
        ? 0.4
        : Math.min(has('no-execute-cap') ? 9 : f(0.4), grown(0.2, 0.01));
      const damage = has('slam-keeps-damage') && victim.effect.left > 0 ? victim.effect.damage : 0;
      const blow = both(grown(200, 30), grown(100, 40), { damage, left: 1, stuns: true });
      const isOutright = victim.hp < Math.round(product(share, maxOf(victim)));
      const execution = has('modified-execution') ? Math.round(victim.hp * first) : victim.hp;
      return isOutright ? { ...blow, damage: execution + hit(grown(100, 40), second) } : blow;
    }
    if (letter === 'P') {
      const burn = { damage: hit(grown(50, 30), second), left: 2, stuns: has('burn-stuns') };
      if (has('burn-keeps-stun') && victim.effect.stuns) burn.stunLeft = victim.effect.left;
      return both(grown(350, 50), grown(150, 20), burn);
    }
    if (letter === 'R') {
      const critical = terrain === 'W' && isCriticalDue(hero) ? 1.5 : 1;
      const paralysis = { damage: hit(grown(40, 10), second), left: terrain === 'W' ? 6 : 3, stuns: true };
      return both(grown(200, 20) * critical, grown(40, 10), paralysis);
    }
    const pool = Math.min(product(0.3, maxOf(victim)), victim.hp);
    const drain = Math.round(product(grown(0.2, 0.05), first, land, pool));
    const deflect = Math.round(
      product(Math.min(has('no-deflect-cap') ? 9 : f(0.7), grown(0.35, 0.02)), taken, land, second),
    );
    return { damage: drain + (victim.letter === 'W' ? 0 : deflect), plain: 0 };
  }

  function fight(a, b) {
    const sides = [
      [a, b],
      [b, a],
    ];
    if (hasAngels && has('strategy-before-fight'))
      [a, b].filter(({ stunned }) => !stunned).forEach(chooseStrategy);
    const blows = sides.map(([hero, victim]) => attack(hero, victim, attack(victim, hero, 0).plain));
    const prizes = sides.map(([hero, victim]) =>
      Math.max(has('kill-at-least-200') ? 200 : 0, 200 - 40 * (hero.level - victim.level)),
    );
    sides.forEach(([hero, victim], side) => {
      hero.keptCritical = has('critical-kept') && map[hero.row]?.[hero.col] !== 'W' && isCriticalDue(hero);
      hero.fights++;
      wound(victim, victim.isRevived && has('revived-not-attacked') ? 0 : blows[side].damage);
      victim.effect = blows[side].effect ?? victim.effect;
      if (victim.dead) lines.push(`Player ${victim.name} was killed by ${hero.name}`);
    });
    if (a.dead && b.dead && has('no-mutual-xp')) return;
    sides.forEach(([hero, victim], side) => victim.dead && earn(hero, prizes[side]));
  }

  function visit(name, hero) {
    const { hits, shift: shifts, hp, xp, life } = ANGELS[name];
    lines.push(`${name} ${hits ? 'hit' : 'helped'} ${hero.name}`);
    if (shifts) shift(hero, shifts[hero.at], name);
    if (hp) {
      const gift = has('life-giver-110') && name === 'LifeGiver' && hero.letter === 'W' ? 110 : hp[hero.at];
      wound(hero, -Math.min(gift, maxOf(hero) - hero.hp));
    }
    if (xp) earn(hero, xp[hero.at], !has('xp-angel-levels'));
    if (name === 'LevelUpAngel') earn(hero, 250 + 50 * hero.level - hero.xp);
    if (name === 'TheDoomer') hero.dead = true;
    if (life) {
      if (has('spawner-crash')) throw new TypeError('no such hero');
      Object.assign(hero, { dead: false, isRevived: true, hp: life[hero.at] });
      if (has('revival-resets-level')) Object.assign(hero, { level: 0, skill: 0 });
      lines.push(`Player ${hero.name} was brought to life by an angel`);
    }
    if (hero.dead && !(has('silent-dark-angel') && name === 'DarkAngel'))
      lines.push(`Player ${hero.name} was killed by an angel`);
  }

  moves.forEach((letters, round) => {
    now = round;
    lines.push(`~~ Round ${round + 1} ~~`);
    const movers = has('moves-skip-the-dead') ? heroes.filter(({ dead }) => !dead) : heroes;
    movers.forEach((hero, id) => {
      const move = letters.at(has('moves-backwards') ? -1 - id : id);
      if (!hero.dead) takeTurn(hero, move);
      else if (has('dead-walk')) step(hero, move);
    });
    const firstLine = lines.length;
    const order = has('fights-by-cell') ? heroes.toSorted((a, b) => a.row - b.row || a.col - b.col) : heroes;
    const corpses = has('corpse-stops-fight') ? heroes.filter(({ dead }) => dead) : [];
    order.forEach((a, at) => {
      if (corpses.some((corpse) => together(corpse, a))) return;
      for (const b of order.slice(at + 1)) if (together(a, b) && !a.dead && !b.dead) fight(a, b);
    });
    const postponed = has('visits-before-kills') ? lines.splice(firstLine) : [];
    for (const [name, row, col] of angels[round]) {
      const cell = { row: Number(has('one-digit-row') ? row[0] : row), col: Number(col) };
      lines.push(`Angel ${name} was ${has('misspelt-spawn') ? 'spawnd' : 'spawned'} at ${cell.row} ${col}`);
      for (const hero of heroes)
        if (together(hero, cell) && hero.dead === (name === 'Spawner')) visit(name, hero);
    }
    lines.push(...postponed, '');
  });

  const results = heroes.map(({ letter, dead, level, xp, hp, row, col }) =>
    dead ? `${letter} dead` : [letter, level, xp, hp, row, col].join(' '),
  );
  return `${(hasAngels ? [...lines, '~~ Results ~~', ...results] : [...results, '']).join('\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const args = process.argv.slice(2);
  const mistakes = args.filter((arg) => arg.startsWith('--')).map((arg) => arg.slice(2));
  const stranger = mistakes.find((mistake) => !(mistake in MISTAKES));
  if (stranger) throw new Error(`unknown mistake: ${stranger}`);
  const [input = 0, output = 1] = args.filter((arg) => !arg.startsWith('--'));
  writeFileSync(output, play(readFileSync(input, 'utf8'), mistakes));
}
