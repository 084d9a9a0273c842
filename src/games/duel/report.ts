import { counted } from '../../core/wording.ts';
import type { Sheet, SheetCell } from '../../reports/sheet.ts';
import { formatTable } from '../../reports/table.ts';
import { INFO_COLUMNS, infoCells } from './card-info.ts';
import { player } from './log.ts';
import type { State } from './state.ts';
import { detailsOf, type Details } from './views.ts';

/** The card info of both teams and, in an unfinished battle, of the offer. */
export function cardSheet(state: State, blank: SheetCell = null): Sheet {
  const { teams, offer } = detailsOf(state);
  const monsters = teams.flatMap((team, seat) =>
    team.map((entry, slot) => [seat + 1, entry.place, slot, ...infoCells(entry, blank)]),
  );
  const magics = offer.map((entry, index) => [state.seat + 1, 'offer', index, ...infoCells(entry, blank)]);
  return { header: ['seat', 'place', 'index', ...INFO_COLUMNS], rows: [...monsters, ...magics] };
}

function vaultSheet(details: Details): Sheet {
  const rows = (['public', 'market'] as const).flatMap((list) =>
    details[list].map(({ name, price, atk, def, element }, index) => [
      list,
      index,
      name,
      price,
      atk!,
      def!,
      element!,
    ]),
  );
  return { header: ['list', 'index', 'name', 'price', 'atk', 'def', 'element'], rows };
}

/** Shows what someone who writes the next move of a script needs to know. */
export function summaryOf(state: State): string {
  const details = detailsOf(state);
  const coins = `The vault holds ${counted(details.coins, 'coin')}.`;
  if (state.phase === 'shop' || state.phase === 'pick')
    return `${formatTable(vaultSheet(details))}\n${coins}`;
  const standing = state.phase === 'battle' ? ` Evaluation for ${player(0)}: ${details.evaluation[0]!}.` : '';
  return `${formatTable(cardSheet(state, '-'))}\n${coins}${standing}`;
}
