import { counted } from '../../../core/wording.ts';
import type { Sheet, SheetCell } from '../../../reports/sheet.ts';
import { formatTable } from '../../../reports/table.ts';
import { evaluation } from '../engine/evaluation.ts';
import type { State } from '../engine/state.ts';
import { formatSeat } from './story.ts';
import { details, type CardInfo } from './views.ts';

const INFO_COLUMNS = ['name', 'description', 'hp', 'max_hp', 'atk', 'def', 'element'];

/** One cell for each of `INFO_COLUMNS`, with `blank` for a field that the card lacks. */
const toInfoCells = (
  { name, description, hp, maxHp, atk, def, element }: CardInfo,
  blank: SheetCell,
): SheetCell[] => [name, description, hp, maxHp, atk, def, element].map((field) => field ?? blank);

/** The card info of both teams and, in an unfinished battle, of the offer. */
function buildCardSheet(state: State, blank: SheetCell): Sheet {
  const { teams, offer } = details(state);
  const monsters = teams.flatMap((team, seat) =>
    team.map((entry, slot) => [seat + 1, entry.place, slot, ...toInfoCells(entry, blank)]),
  );
  const magics = offer.map((entry, index) => [state.seat + 1, 'offer', index, ...toInfoCells(entry, blank)]);
  return { header: ['seat', 'place', 'index', ...INFO_COLUMNS], rows: [...monsters, ...magics] };
}

export const sheet = (state: State): Sheet => buildCardSheet(state, null);

function buildVaultSheet(state: State): Sheet {
  const rows = (['public', 'market'] as const).flatMap((list) =>
    state.vault[list].map(({ species, price, atk, def, element }, index) => [
      list,
      index,
      species.name,
      price,
      atk,
      def,
      element,
    ]),
  );
  return { header: ['list', 'index', 'name', 'price', 'atk', 'def', 'element'], rows };
}

/** Shows what someone who writes the next move of a script needs to know. */
export function summary(state: State): string {
  const coins = `The vault holds ${counted(state.vault.coins, 'coin')}.`;
  if (state.phase === 'shop' || state.phase === 'pick')
    return `${formatTable(buildVaultSheet(state))}\n${coins}`;
  const standing =
    state.phase === 'battle' ? ` Evaluation for ${formatSeat(0)}: ${evaluation(state, 0)}.` : '';
  return `${formatTable(buildCardSheet(state, '-'))}\n${coins}${standing}`;
}
