import type { JSX } from 'preact';
import { capitalised } from '../../../../core/wording.ts';
import { HERO_CLASSES, TERRAINS, type Stage } from '../../vocabulary.ts';
import { UNIT } from './layout.ts';
import { BADGE, CountShape, EffectShape, GraveShape, HeroShape, Icon, SceneShape } from './symbols.tsx';

function Entry({
  name,
  size,
  children,
}: {
  name: string;
  size?: number;
  children: JSX.Element;
}): JSX.Element {
  return (
    <li>
      <Icon size={size}>{children}</Icon> {name}
    </li>
  );
}

export const Legend = ({ stage }: { readonly stage: Stage }): JSX.Element => (
  <ul class="legend" aria-label="Legend">
    {HERO_CLASSES.map((name) => (
      <Entry name={capitalised(name)}>
        <HeroShape of={name} />
      </Entry>
    ))}
    {TERRAINS.map((name) => (
      <Entry name={capitalised(name)}>
        <rect class="swatch" width={UNIT} height={UNIT} fill={`url(#${name})`} />
      </Entry>
    ))}
    <Entry name="Fight">
      <SceneShape of="fight" />
    </Entry>
    {stage === 2 && (
      <>
        <Entry name="Angel that helps">
          <SceneShape of="helped" />
        </Entry>
        <Entry name="Angel that hits">
          <SceneShape of="hit" />
        </Entry>
      </>
    )}
    <Entry name="Stunned" size={BADGE}>
      <EffectShape stuns />
    </Entry>
    <Entry name="Burning" size={BADGE}>
      <EffectShape stuns={false} />
    </Entry>
    <Entry name="Level" size={BADGE}>
      <g class="level">
        <circle r={19} />
        <text>1</text>
      </g>
    </Entry>
    <Entry name="Others here" size={BADGE}>
      <CountShape count={1} />
    </Entry>
    <Entry name="Dead">
      <GraveShape />
    </Entry>
  </ul>
);

const KEYS = {
  '← →': 'step',
  Space: 'play or pause',
  'P N': 'previous or next event',
  'Home End': 'start or last round',
  '+ -': 'zoom',
  Esc: 'follow no hero',
};

export const Keys = (): JSX.Element => (
  <ul class="legend keys" aria-label="Keys">
    {Object.entries(KEYS).map(([keys, meaning]) => (
      <li>
        {keys.split(' ').map((key) => (
          <kbd>{key}</kbd>
        ))}{' '}
        {meaning}
      </li>
    ))}
  </ul>
);
