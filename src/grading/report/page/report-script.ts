// Without this script the page still works: its links then lead to the cards further down.

const body = document.querySelector<HTMLTableSectionElement>('.grid tbody')!;
const filter = document.querySelector<HTMLInputElement>('#filter')!;
const lowest = document.querySelector<HTMLInputElement>('#lowest')!;
const dialog = document.querySelector('dialog')!;

const rows = Array.from(body.rows, (row) => ({
  row,
  name: row.cells[0]?.textContent.toLowerCase() ?? '',
  // Those with no score need the teacher most.
  score: Number(row.cells[1]?.textContent.replace('none', '-1')),
}));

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

document.addEventListener('toggle', (event) => colourDiffs(event.target as Element), true);

filter.addEventListener('input', () => {
  for (const { row, name } of rows) row.hidden = !name.includes(filter.value.trim().toLowerCase());
});

lowest.addEventListener('change', () => {
  const order = lowest.checked ? rows.toSorted((a, b) => a.score - b.score) : rows;
  for (const { row } of order) body.append(row);
});

document.addEventListener('click', (event) => {
  const link = (event.target as Element).closest('a');
  if (!link) return;
  event.preventDefault();
  // The submission's card comes first, and then that of the failure.
  const anchors = new Set([link.closest('tr')?.querySelector('a')?.hash ?? link.hash, link.hash]);
  const cards = Array.from(anchors, (anchor) => {
    const card = document.createElement('article');
    card.append(...(document.querySelector(anchor)?.cloneNode(true).childNodes ?? []));
    return card;
  });
  document.getElementById('shown')?.replaceChildren(...cards);
  colourDiffs(dialog);
  dialog.showModal();
});

dialog.addEventListener('click', (event) => {
  if (event.target === dialog) dialog.close();
});
