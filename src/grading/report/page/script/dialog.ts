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

function copyOf(id: string): HTMLElement {
  const copy = document.getElementById(id)!.cloneNode(true) as HTMLElement;
  copy.removeAttribute('id');
  return copy;
}

const targetOf = ({ hash }: HTMLAnchorElement): string => hash.slice(1);

/** The card of the submission that a link is about: that of its row in the grid, or the one that it lies in. */
const cardIdOf = (link: HTMLAnchorElement): string =>
  link.closest<HTMLElement>('[data-card]')?.dataset.card ??
  targetOf(link.closest('tr')?.querySelector('a') ?? link);

/** Opens what a link leads to over the page: a failure, if it is one, and then the card of its submission. */
export function showCardsInDialog(): void {
  const dialog = document.querySelector('dialog')!;
  const shown = document.getElementById('shown')!;

  document.addEventListener('toggle', (event) => colourDiffs(event.target as Element), true);

  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    if (!link) return;
    event.preventDefault();
    const cards = Array.from(new Set([targetOf(link), cardIdOf(link)]), copyOf);
    document.getElementById('whose')!.textContent = cards.at(-1)!.querySelector('h3')!.textContent;
    shown.replaceChildren(...cards);
    colourDiffs(shown);
    if (!dialog.open) dialog.showModal();
    shown.scrollTop = 0;
    shown.focus();
  });

  dialog.addEventListener('click', (event) => {
    if (event.target === dialog) dialog.close();
  });
}
