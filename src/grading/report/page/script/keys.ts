type Cell = HTMLTableCellElement;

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
export function moveByKeys(box: HTMLElement): () => void {
  const table = box.querySelector('table')!;
  const body = table.tBodies[0]!;
  const shownRows = (): HTMLTableRowElement[] => Array.from(body.rows).filter(({ hidden }) => !hidden);
  let stop: Cell | undefined;

  function setStop(cell: Cell | undefined): void {
    stop?.removeAttribute('tabindex');
    stop = cell;
    if (cell) cell.tabIndex = 0;
    // With no row, only the box itself can scroll by keys.
    box.tabIndex = cell ? -1 : 0;
  }

  /** The header and the names stay put, so a cell must be scrolled clear of them. */
  function reveal(cell: Cell): void {
    const { offsetHeight, offsetWidth } = table.rows[0]!.cells[0]!;
    box.style.scrollPadding = `${offsetHeight}px 0 0 ${offsetWidth}px`;
    cell.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  table.role = 'grid';
  for (const link of Array.from(body.querySelectorAll('a'))) link.tabIndex = -1;

  body.addEventListener('click', ({ target }) => {
    setStop((target as Element).closest<Cell>('td, th') ?? stop);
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
