import type { JSX } from 'preact';
import type { Cause } from '../recording.ts';
import { linkTo } from './view.ts';

/** A true link, so that Back returns to the death. */
export const CauseLink = ({
  cause: { round, scene, victim, attacker },
}: {
  readonly cause: Cause;
}): JSX.Element => (
  <a href={linkTo({ round, hero: victim, scene })}>
    from the fight with {attacker} in round {round}
  </a>
);
