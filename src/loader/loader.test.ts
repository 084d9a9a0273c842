import { expect, it } from 'vitest';
import type { SavedShard } from '../core/shards.ts';
import type { GameModule } from './game-module.ts';
import { Loader } from './loader.ts';
import { pig } from './testing.ts';

it('refuses a shard of a module that has the same name and plays differently', async () => {
  const loader = await Loader.load({ game: pig });
  async function mergeShard(module: GameModule) {
    const { name, userCode } = (await Loader.load({ game: module })).game(() => expect.fail());
    loader.refuseOtherShard({ game: name, userCode: userCode!.summary, path: 'shard.json' } as SavedShard);
  }

  await expect(mergeShard({ ...pig })).resolves.toBeUndefined();
  await expect(mergeShard({ ...pig, winners: () => [] })).rejects.toThrow(
    'shard.json: was played with another game, or another version of this module',
  );
});
