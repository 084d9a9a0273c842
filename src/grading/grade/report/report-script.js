/* global document */
// Without this script the page still works: its links then lead to the cards further down.

const body = /** @type {HTMLTableSectionElement} */ (document.querySelector('.grid tbody'));
const filter = /** @type {HTMLInputElement} */ (document.getElementById('filter'));
const lowest = /** @type {HTMLInputElement} */ (document.getElementById('lowest'));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector('dialog'));

const rows = Array.from(body.rows, (row) => ({
  row,
  name: row.cells[0]?.textContent.toLowerCase() ?? '',
  score: Number(row.cells[1]?.textContent),
}));

filter.addEventListener('input', () => {
  for (const { row, name } of rows) row.hidden = !name.includes(filter.value.trim().toLowerCase());
});

lowest.addEventListener('change', () => {
  const order = lowest.checked ? rows.toSorted((a, b) => a.score - b.score) : rows;
  for (const { row } of order) body.append(row);
});

body.addEventListener('click', (event) => {
  const link = /** @type {Element} */ (event.target).closest('a');
  if (!link) return;
  event.preventDefault();
  // The submission's card comes first, and then that of the failure.
  const anchors = new Set([link.closest('tr')?.querySelector('a')?.hash, link.hash]);
  const cards = Array.from(anchors, (anchor) => {
    const card = document.createElement('article');
    card.append(...(document.querySelector(anchor ?? '')?.cloneNode(true).childNodes ?? []));
    return card;
  });
  document.getElementById('shown')?.replaceChildren(...cards);
  dialog.showModal();
});

dialog.addEventListener('click', (event) => {
  if (event.target === dialog) dialog.close();
});
