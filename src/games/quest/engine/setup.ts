import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { counted, unknown } from '../../../core/wording.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import { Catalogue } from '../content/catalogue.ts';
import type { Potion } from '../content/items.ts';
import { kitOf, remedyOf, type ItemOptions } from '../content/kit.ts';
import { mapFileFor, readMap } from '../content/map-file.ts';
import type { QuestMap } from '../content/map.ts';
import { kindUnder, type MonsterKind } from '../content/monster-file.ts';
import { catalogueFilesIn, monstersIn } from '../content/sources.ts';
import { HERO_CLASSES, type HeroClass, type Options, type Rules } from '../rules.ts';
import { templateOf, type HeroTemplate } from './hero.ts';

export interface Setup {
  readonly rules: Rules;
  readonly map: QuestMap;
  readonly catalogue: Catalogue;
  readonly monsters: readonly MonsterKind[];
  readonly party: readonly HeroTemplate[];
  /** The potion that the option of that name gives the naive bot. */
  readonly remedy: Potion | undefined;
}

function classesOf({ rules, options: { party }, placeOf }: TurnConfig<Rules, Options>): HeroClass[] {
  const most = rules['party.max_size'];
  if (party.length > most) {
    const reason = `a party has at most ${counted(most, 'hero', 'heroes')} (party.max_size), not ${party.length}`;
    throw new InputError(reason, placeOf('party'));
  }
  return party.map((name, at) => {
    const known = HERO_CLASSES.find((candidate) => candidate === name.toLowerCase());
    if (!known) throw new InputError(unknown('class', name, HERO_CLASSES), placeOf('party', at));
    return known;
  });
}

export function setUp(config: TurnConfig<Rules, Options>, host: Host): Setup {
  const { rules, options, placeOf } = config;
  const classes = classesOf(config);
  const map = readMap(mapFileFor(options.map, placeOf('map'), host), host);
  const catalogue = new Catalogue(catalogueFilesIn({ options, host }), rules);
  const monsters = monstersIn({ options, host }).map((entry) => kindUnder(rules, entry));
  const named: ItemOptions = { ...options, placeOf };
  const kit = kitOf(named, catalogue, rules);
  const party = classes.map((name) => templateOf(name, kit, rules));
  return { rules, map, catalogue, monsters, party, remedy: remedyOf(named, catalogue, host) };
}
