import { plain, splitWords } from '../../gradebook/words.ts';

/** A large class has thousands of diffs, so each gets its colours only when it is shown. */
function colourDiffs(shown: Element): void {
  for (const diff of Array.from(shown.querySelectorAll('.diff'))) {
    const lines = diff.textContent.split(/(?<=\n)/).map((textContent) => {
      const tag = { '-': 'del', '+': 'ins' }[textContent.charAt(0)] ?? 'span';
      return Object.assign(document.createElement(tag), { textContent });
    });
    diff.replaceChildren(...lines);
  }
}

function copyElement(id: string): HTMLElement {
  const copy = document.getElementById(id)!.cloneNode(true) as HTMLElement;
  for (const one of [copy, ...Array.from(copy.querySelectorAll('[id]'))]) one.removeAttribute('id');
  return copy;
}

const readTarget = ({ hash }: HTMLAnchorElement): string => hash.slice(1);

/** What a link shows: its target, and then the card of the submission whose row or card it lies in. */
function listShownIds(link: HTMLAnchorElement): string[] {
  const card =
    link.closest<HTMLElement>('[data-card]')?.dataset.card ??
    readTarget(link.closest('tbody tr')?.querySelector('a') ?? link);
  return Array.from(new Set([readTarget(link), card]));
}

/** Opens what a link leads to over the page. An open dialog is one step of the history, so that Back closes it. */
function showCardsInDialog(): void {
  const dialog = document.querySelector('dialog')!;
  const shown = document.getElementById('shown')!;

  function followHistory(): void {
    const ids = history.state as string[] | null;
    if (!ids) {
      dialog.close();
      return;
    }
    const cards = ids.map(copyElement);
    document.getElementById('whose')!.textContent = cards.at(-1)!.querySelector('h3')!.textContent;
    shown.replaceChildren(...cards);
    colourDiffs(shown);
    if (!dialog.open) dialog.showModal();
    shown.scrollTop = 0;
    shown.focus();
  }

  document.addEventListener('toggle', (event) => colourDiffs(event.target as Element), true);

  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    if (!link) return;
    event.preventDefault();
    history[dialog.open ? 'replaceState' : 'pushState'](listShownIds(link), '');
    followHistory();
  });

  addEventListener('popstate', followHistory);
  // After a reload the page may be of a newer run, in which the same anchor is another student's.
  history.replaceState(null, '');

  dialog.addEventListener('close', () => {
    if (history.state && !dialog.open) history.back();
  });
  dialog.addEventListener('click', (event) => {
    if (event.target === dialog) dialog.close();
  });
  document.getElementById('print')!.addEventListener('click', () => print());
}

interface GridRow {
  readonly row: HTMLTableRowElement;
  readonly card: HTMLElement;
  readonly name: string;
  readonly score: number;
}

const readRows = (body: HTMLTableSectionElement): GridRow[] =>
  Array.from(body.rows, (row) => ({
    row,
    card: document.getElementById(readTarget(row.querySelector('a')!))!,
    name: plain(row.cells[0]!.textContent),
    score: parseFloat(row.cells[1]!.textContent),
  }));

/** Keeps the grid, its parts for paper and the cards as the controls say. */
function filterAndSort(onChange: () => void): void {
  const filter = document.querySelector<HTMLInputElement>('#filter')!;
  const lowest = document.querySelector<HTMLInputElement>('#lowest')!;
  const status = document.querySelector('output')!;
  const bodies = Array.from(document.querySelectorAll<HTMLTableSectionElement>('.grid tbody'));
  const tables = bodies.map(readRows);
  let isSorted = false;

  function update(): void {
    const words = splitWords(filter.value);
    for (const { row, card, name } of tables.flat()) {
      row.hidden = !words.every((word) => name.includes(word));
      card.classList.toggle('filtered-out', row.hidden);
    }
    document.body.classList.toggle('filtered', words.length > 0);
    if (isSorted !== lowest.checked) {
      isSorted = lowest.checked;
      tables.forEach((rows, at) => {
        const order = isSorted ? rows.toSorted((a, b) => a.score - b.score) : rows;
        bodies[at]!.append(...order.map(({ row }) => row));
      });
    }
    const all = tables[0]!;
    const count = all.filter(({ row }) => !row.hidden).length;
    const who = count === 0 ? 'No name matches' : `Showing ${count} of ${all.length}, for`;
    status.value = words.length === 0 ? '' : `${who} “${filter.value.trim()}”.`;
    onChange();
  }

  filter.addEventListener('input', update);
  lowest.addEventListener('change', update);
  // After Back or a reload, the browser fills in the controls again, and fires no event for that.
  addEventListener('pageshow', update);
}

type GridCell = HTMLTableCellElement;

const ROWS_A_PAGE = 10;

/** How many rows down and columns to the right each key goes. */
const STEPS: Partial<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-ROWS_A_PAGE, 0],
  PageDown: [ROWS_A_PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
  'Control+Home': [-Infinity, -Infinity],
  'Control+End': [Infinity, Infinity],
};

const nearest = <Item>(items: ArrayLike<Item>, at: number): Item =>
  items[Math.max(0, Math.min(items.length - 1, at))]!;

/** Makes the grid one tab stop, with arrow keys. Gives the function to call once its rows have changed. */
function moveByKeys(box: HTMLElement): () => void {
  const table = box.querySelector('table')!;
  const body = table.tBodies[0]!;
  const shownRows = (): HTMLTableRowElement[] => Array.from(body.rows).filter(({ hidden }) => !hidden);
  let stop: GridCell | undefined;

  function setStop(cell: GridCell | undefined): void {
    stop?.removeAttribute('tabindex');
    stop = cell;
    if (cell) cell.tabIndex = 0;
    // With no row, only the box itself can scroll by keys.
    box.tabIndex = cell ? -1 : 0;
  }

  /** The header and the names stay put, so a cell must be scrolled clear of them. */
  function reveal(cell: GridCell): void {
    const { offsetHeight, offsetWidth } = table.rows[0]!.cells[0]!;
    box.style.scrollPadding = `${offsetHeight}px 0 0 ${offsetWidth}px`;
    cell.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  table.role = 'grid';
  for (const link of Array.from(table.querySelectorAll('a'))) link.tabIndex = -1;

  body.addEventListener('click', ({ target }) => {
    setStop((target as Element).closest<GridCell>('td, th') ?? stop);
    stop?.focus({ preventScroll: true });
    // A link does not fill its cell.
    if (target === stop) stop.querySelector('a')?.click();
  });

  body.addEventListener('focusin', ({ target }) => {
    if (target === stop && stop.matches(':focus-visible')) reveal(stop);
  });

  body.addEventListener('keydown', (event) => {
    if (!stop || event.altKey || event.metaKey) return;
    const step = STEPS[(event.ctrlKey ? 'Control+' : '') + event.key];
    if (step) {
      const rows = shownRows();
      const row = nearest(rows, rows.indexOf(stop.closest('tr')!) + step[0]);
      setStop(nearest(row.cells, stop.cellIndex + step[1]));
      stop.focus({ preventScroll: true });
      reveal(stop);
    } else if (event.key === 'Enter' || event.key === ' ') stop.click();
    else return;
    event.preventDefault();
  });

  return () => setStop(shownRows()[0]?.cells[0]);
}

// Without this script the page still works: its links then lead to the cards further down.
showCardsInDialog();
filterAndSort(moveByKeys(document.querySelector('.panel.grid')!));
