import type { Host } from '../../../core/game-input.ts';
import { InputError } from '../../../core/input-error.ts';
import { counted, unknown } from '../../../core/wording.ts';
import type { TurnConfig } from '../../../turns/contract.ts';
import { Catalogue } from '../content/catalogue.ts';
import type { Potion } from '../content/items.ts';
import { buildKit, findRemedy, type ItemOptions } from '../content/kit.ts';
import { findMapFile, readMap } from '../content/map-file.ts';
import type { QuestMap } from '../content/map.ts';
import { buildKind, type MonsterKind } from '../content/monster-file.ts';
import { openCatalogueFiles, loadMonsters } from '../content/sources.ts';
import { HERO_CLASSES, type HeroClass, type Options, type Rules } from '../rules.ts';
import { buildTemplate, type HeroTemplate } from './hero.ts';

export interface Setup {
  readonly rules: Rules;
  readonly map: QuestMap;
  readonly catalogue: Catalogue;
  readonly monsters: readonly MonsterKind[];
  readonly party: readonly HeroTemplate[];
  /** The potion that the option of that name gives the naive bot. */
  readonly remedy: Potion | undefined;
}

function readClasses({ rules, options: { party }, placeOf }: TurnConfig<Rules, Options>): HeroClass[] {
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
  const classes = readClasses(config);
  const map = readMap(findMapFile(options.map, placeOf('map'), host), host);
  const catalogue = new Catalogue(openCatalogueFiles({ options, host }), rules);
  const monsters = loadMonsters({ options, host }).map((entry) => buildKind(rules, entry));
  const named: ItemOptions = { ...options, placeOf };
  const kit = buildKit(named, catalogue, rules);
  const party = classes.map((name) => buildTemplate(name, kit, rules));
  return { rules, map, catalogue, monsters, party, remedy: findRemedy(named, catalogue, host) };
}
