import { plain, splitWords } from '../../../gradebook/words.ts';

interface Row {
  readonly row: HTMLTableRowElement;
  readonly name: string;
  readonly score: number;
}

const rowsIn = (body: HTMLTableSectionElement): Row[] =>
  Array.from(body.rows, (row) => ({
    row,
    name: plain(row.cells[0]!.textContent),
    // Those with no score need the teacher most.
    score: Number(row.cells[1]!.textContent.replace('none', '-1')),
  }));

/** Keeps the grid, and its parts for paper, as the controls say. */
export function filterAndSort(onChange: () => void): void {
  const filter = document.querySelector<HTMLInputElement>('#filter')!;
  const lowest = document.querySelector<HTMLInputElement>('#lowest')!;
  const status = document.querySelector('output')!;
  const bodies = Array.from(document.querySelectorAll<HTMLTableSectionElement>('.grid tbody'));
  const tables = bodies.map(rowsIn);
  let isSorted = false;

  function update(): void {
    const words = splitWords(filter.value);
    for (const { row, name } of tables.flat()) row.hidden = !words.every((word) => name.includes(word));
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
