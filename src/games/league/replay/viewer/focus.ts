const CONTROLS = 'a, button, input, select, summary, [tabindex]';

let clicked: Element | null | undefined;

/** Whether a control has the focus only because it was clicked, and not because the user means to type into it. */
export const wasClicked = (control: Element): boolean => control === clicked;

function trackClicks(): void {
  addEventListener('pointerdown', (event) => {
    const target = event.target as Element;
    clicked = target.closest('label')?.control ?? target.closest(CONTROLS);
  });
  addEventListener('keydown', ({ key }) => {
    if (key === 'Tab') clicked = undefined;
  });
}

/** When the focused element is removed, the focus goes to the nearest part around it that has a `tabindex`. */
function catchDroppedFocus(root: Element): void {
  let path: Element[] = [];
  root.addEventListener('focusin', (event) => {
    path = event.composedPath().filter((step) => step instanceof Element);
  });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const heir = path.find((step) => step.isConnected && step.hasAttribute('tabindex'));
    (heir as HTMLElement | undefined)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

export function watchFocus(root: Element): void {
  trackClicks();
  catchDroppedFocus(root);
}
