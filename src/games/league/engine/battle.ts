import type { Terrain } from '../vocabulary.ts';
import { Attack, type Ability } from './ability.ts';
import { Worksheet } from './arithmetic.ts';
import type { Observer } from './events.ts';
import type { Hero } from './hero.ts';
import type { World } from './world.ts';

/** Both attacks are worked out from the state before the fight, and then both land. */
export function battle(first: Hero, second: Hero, world: World): void {
  const { observer } = world;
  const terrain = world.opening.terrainAt(first);
  observer.fightStarted?.({ first, second, terrain });

  // A Wizard deflects what it takes, so its attack is worked out last.
  const firstLeads = first.kind.name !== 'wizard' || second.kind.name === 'wizard';
  const lead = computeAttack(
    firstLeads ? first : second,
    firstLeads ? second : first,
    terrain,
    undefined,
    world,
  );
  const reply = computeAttack(lead.victim, lead.attacker, terrain, lead, world);
  applyAttack(lead, observer);
  applyAttack(reply, observer);

  if (!first.alive || !second.alive) settleDeaths(first, second, world);
}

function computeAttack(
  attacker: Hero,
  victim: Hero,
  terrain: Terrain | undefined,
  incoming: Attack | undefined,
  { rulebook, observer }: World,
): Attack {
  const attack = new Attack(attacker, victim, terrain, incoming);
  const abilities = rulebook.abilities[attacker.kind.index]!;
  attack.damage = useAbility(abilities[0], attack, observer) + useAbility(abilities[1], attack, observer);
  return attack;
}

function useAbility(ability: Ability, attack: Attack, observer: Observer): number {
  const { attacker, victim } = attack;
  if (!observer.hit) return victim.accept(ability, attack);
  attack.sheet = new Worksheet();
  const damage = victim.accept(ability, attack);
  observer.hit({ attacker, victim, ability: ability.name, damage, steps: attack.sheet.steps });
  return damage;
}

function applyAttack({ attacker, victim, damage, effect }: Attack, observer: Observer): void {
  const hpBefore = victim.hp;
  attacker.fights++;
  victim.setHp(hpBefore - damage);
  if (effect) victim.setEffect(effect, effect.rounds);
  observer.wounded?.({ hero: victim, hpBefore, effect });
}

function settleDeaths(first: Hero, second: Hero, world: World): void {
  const { observer } = world;
  const { experience, mutualKillsGiveXp } = world.rulebook;
  const firstKilled = !second.alive;
  const secondKilled = !first.alive;
  if (firstKilled) observer.killedInFight?.({ hero: second, killer: first });
  if (secondKilled) observer.killedInFight?.({ hero: first, killer: second });

  if (firstKilled !== secondKilled || mutualKillsGiveXp) {
    const firstXp = experience.computeKillXp(first, second);
    const secondXp = experience.computeKillXp(second, first);
    if (firstKilled) experience.award(first, firstXp, observer);
    if (secondKilled) experience.award(second, secondXp, observer);
  }

  if (!first.alive) world.board.bury(first.id);
  if (!second.alive) world.board.bury(second.id);
}
