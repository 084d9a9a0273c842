import type { JSX } from 'preact';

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

interface Props {
  readonly icon: keyof typeof ICONS;
  readonly label: string;
  readonly enabled?: boolean;
  readonly onClick: () => void;
}

/** It is never `disabled`, which would drop the keyboard's focus on the last step. */
export const IconButton = ({ icon, label, enabled = true, onClick }: Props): JSX.Element => (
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
