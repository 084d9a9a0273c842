// What several parts of the page share: printing, the keyboard, buttons and symbols.
import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { grouped } from '../../../../core/wording.ts';
import { TERRAINS, type HeroClass, type Terrain } from '../../vocabulary.ts';
import type { EffectCause, Scene } from '../recording.ts';
import { formatLink } from './playback.ts';

export const Printing = createContext(false);

/** Whether the page is being printed. Paper cannot scroll or show more, so everything must be drawn. */
export const usePrinting = (): boolean => useContext(Printing);

const CONTROLS = 'a, button, input, select, summary, [tabindex]';

let clicked: Element | null | undefined;

/** Whether a control has the focus only because it was clicked, and not because the user means to type into it. */
const wasClicked = (control: Element): boolean => control === clicked;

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
    const ancestor = path.find((step) => step.isConnected && step.hasAttribute('tabindex'));
    (ancestor as HTMLElement | undefined)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}

export function watchFocus(root: Element): void {
  trackClicks();
  catchDroppedFocus(root);
}

/** The shortcuts that a control has its own use for, once the keyboard has brought the focus to it. */
const OWN_KEYS = Object.entries({
  'button, select, summary, [type=checkbox]': /^ $/,
  '.hero-menu': /^[a-z]$/i,
  '.pannable': /^Arrow/,
});

function isTaken({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  // Inside `:is`, a browser that does not know `:open` ignores it.
  if (target.matches('select:is(:open)')) return true;
  if (wasClicked(target)) return false;
  return OWN_KEYS.some(([selector, keys]) => target.matches(selector) && keys.test(key));
}

/** Shortcuts for the whole page, by `KeyboardEvent.key` in lower case. */
export function useKeys(actions: Readonly<Partial<Record<string, () => void>>>): void {
  useLayoutEffect(() => {
    function act(event: KeyboardEvent): void {
      const action = actions[event.key.toLowerCase()];
      if (!action || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}

const ICONS = {
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  skipBack: 'M12 6l-6 6 6 6M19 6l-6 6 6 6',
  skipForward: 'M5 6l6 6-6 6M12 6l6 6-6 6',
  play: 'M8 5l11 7-11 7z',
  pause: 'M7 6h2.5v12H7zM14.5 6H17v12h-2.5z',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  close: 'M7 7l10 10M17 7L7 17',
};

interface IconButtonProps {
  readonly icon: keyof typeof ICONS;
  readonly label: string;
  readonly enabled?: boolean;
  readonly onClick: () => void;
}

/** Uses `aria-disabled`, since a `disabled` button loses the keyboard's focus, as "Next round" would in the last round. */
export const IconButton = ({ icon, label, enabled = true, onClick }: IconButtonProps): JSX.Element => (
  <button
    class={`icon-button ${icon}`}
    title={label}
    aria-label={label}
    aria-disabled={!enabled}
    onClick={enabled ? onClick : undefined}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[icon]} />
    </svg>
  </button>
);

/** A real link rather than a button, so that the browser's Back returns to the death. */
export const CauseLink = ({
  cause: { round, scene, victim, attacker },
}: {
  readonly cause: EffectCause;
}): JSX.Element => (
  <a href={formatLink({ round, hero: victim, scene })}>
    from the fight with {attacker} in round {round}
  </a>
);

const AT_FIRST = 50;

/** The start of a long list and a button for more, since laying out all of it would slow every step. */
export function useFirstFew<Item>(
  items: readonly Item[],
  including?: Item,
): [shown: readonly Item[], more: JSX.Element | undefined] {
  const [asked, ask] = useState(AT_FIRST);
  const printing = usePrinting();
  if (printing || items.length <= AT_FIRST) return [items, undefined];
  const count = Math.max(asked, including === undefined ? 0 : items.indexOf(including) + 1);
  const left = items.length - count;
  // The button stays once the whole list is shown, so that it keeps the focus.
  const more = (
    <button class="more" onClick={() => ask(left > 0 ? count * 4 : AT_FIRST)}>
      {left > 0 ? `Show more (${grouped(left)} left)` : 'Show fewer'}
    </button>
  );
  return [items.slice(0, count), more];
}

/** The side of a cell in the drawing's own units. */
export const UNIT = 100;

// Every symbol is drawn around the origin to fill one cell, and differs from the others in shape as well as colour.

const SHAPES: Readonly<Record<HeroClass, string>> = {
  knight: 'M-33-33H33V2Q33 25 0 37Q-33 25-33 2Z',
  pyromancer: 'M4-46C8-26 35-19 35 6A35 30 0 0 1-35 6Q-35-13-23-29L-16-19Q-11-36 4-46Z',
  rogue: 'M0-45L47-2L0 41L-47-2Z',
  wizard: 'M0-37A35 35 0 0 1 0 33A35 35 0 0 1 0-37Z',
};

const TEXTURES: Readonly<Record<Terrain, string>> = {
  land: 'M16 22h1M80 30h1M28 80h1M84 84h1M52 52h1',
  volcanic: 'M6 32l12-20 12 20M68 90l12-20 12 20M42 58l8-13 8 13',
  desert: 'M8 20q8-9 16 0t16 0M58 84q8-9 16 0t16 0M34 52q8-9 16 0t16 0',
  woods: 'M82 34v-8m-10 0l10-18 10 18zM18 93v-8m-10 0l10-18 10 18zM50 63v-8m-10 0l10-18 10 18z',
};

const BURST =
  'M0-49L12-32L36-44L32-19L49-10L36 6L45 32L21 30L9 49L-6 34L-32 45L-31 20L-49 11L-36-6L-45-33L-20-30Z';
const WINGS = 'M0 10Q-16-14-48-12Q-42 32 0 38Q42 32 48-12Q16-14 0 10ZM0-40A16 16 0 0 1 0-8A16 16 0 0 1 0-40Z';
const HORNS = 'M-16-10Q-32-16-36-38Q-52-2-26 10L0 38L26 10Q52-2 36-38Q32-16 16-10Z';
const BOLT = 'M7-19L-13 4H-3L-7 19L13-4H3Z';
const DROP = 'M0-17Q12-3 12 5A12 11 0 0 1-12 5Q-12-3 0-17Z';

/** The height of a badge, which sits on a corner of a piece. */
export const BADGE = 44;

export type SignKind = Exclude<Scene['kind'], 'turn'>;

const SCENE_SHAPES: Readonly<Record<SignKind, string>> = {
  fight: BURST,
  helped: WINGS,
  hit: HORNS,
};

export const HeroShape = ({ of }: { readonly of: HeroClass }): JSX.Element => (
  <path class={`shape ${of}`} d={SHAPES[of]} />
);

export const SceneShape = ({ of }: { readonly of: SignKind }): JSX.Element => (
  <path class={`sign ${of}`} d={SCENE_SHAPES[of]} />
);

export const EffectShape = ({ stuns }: { readonly stuns: boolean }): JSX.Element => (
  <g class={`effect ${stuns ? 'stun' : 'burn'}`}>
    <circle r={BADGE / 2} />
    <path d={stuns ? BOLT : DROP} />
  </g>
);

export function CountShape({ count }: { readonly count: number }): JSX.Element {
  const width = 30 + 18 * String(count).length;
  return (
    <g class="count">
      <rect x={-width / 2} y={-17} width={width} height={34} rx={12} />
      <text>+{count}</text>
    </g>
  );
}

export const GraveShape = (): JSX.Element => (
  <path class="grave" d="M-7-36H7V-18H25V-4H7V36H-7V-4H-25V-18H-7Z" />
);

/** A symbol inside a line of text. */
export function Icon({ children, size = UNIT }: { children: ComponentChildren; size?: number }): JSX.Element {
  return (
    <svg class="icon" viewBox={`${-size / 2} ${-size / 2} ${size} ${size}`} aria-hidden="true">
      {children}
    </svg>
  );
}

/** The patterns that the map and its legend fill cells with. */
export const Textures = (): JSX.Element => (
  <svg class="textures" aria-hidden="true">
    {TERRAINS.map((terrain) => (
      <pattern id={terrain} class={terrain} width={UNIT} height={UNIT} patternUnits="userSpaceOnUse">
        <rect width={UNIT} height={UNIT} />
        <path d={TEXTURES[terrain]} />
      </pattern>
    ))}
  </svg>
);
