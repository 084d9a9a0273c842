import { mkdtempSync } from 'node:fs';
import { zipSync, type Zippable, type ZipOptions } from 'fflate';
import { Header, type HeaderData } from 'tar';
import { workspace } from '../../testing/command.ts';
import type { Course } from '../course/course.ts';
import { readContent, Tree } from '../programs/tree.ts';
import type { Obstacle, Opened, Submission } from './submission.ts';
import { findSubmissions } from './submissions.ts';

export type Files = Record<string, string | Uint8Array>;

export function zip(files: Files, options: ZipOptions = {}) {
  const entries: Zippable = {};
  for (const [name, content] of Object.entries(files)) entries[name] = Buffer.from(content);
  return Buffer.from(zipSync(entries, options));
}

/** A zip of one file, with a change to that file's record in the zip's directory. */
export function patchedZip(name: string, patch: (record: Buffer) => void) {
  const bytes = zip({ [name]: 'content' });
  patch(bytes.subarray(bytes.indexOf('PK\x01\x02')));
  return bytes;
}

export function tar(...entries: (HeaderData & { content?: string })[]) {
  const blocks = entries.flatMap(({ content = '', ...data }) => {
    const header = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, size: content.length, ...data }).encode(header);
    return [header, Buffer.from(content.padEnd(Math.ceil(content.length / 512) * 512, '\0'))];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

interface Contents extends Opened, Obstacle {
  readonly tree: Tree;
  readonly files: Record<string, string>;
  readonly paths: string[];
}

/** A workspace whose `class` is a folder or a zip, with a Java course unless the options say otherwise. */
export function classIn(files: Files) {
  const space = workspace(files);
  const warnings: string[] = [];
  const find = (options: Partial<Course> = {}) =>
    findSubmissions(
      {
        class: space.path('class'),
        inputs: space.path('in'),
        expected: space.path('res'),
        out: space.path('out'),
        language: 'java',
        include: [],
        checks: [],
        alsoRead: [],
        ...options,
      } as Course,
      (message) => warnings.push(message.replace(`${space.folder}/`, '')),
    );
  async function open(submission: Submission): Promise<Partial<Contents>> {
    const opened = await submission.open(mkdtempSync(space.path('scratch-')));
    if ('reason' in opened) return { reason: opened.reason };
    const tree = await Tree.read(opened.folder, space.path('out'));
    const texts = Object.fromEntries(tree.files.map((file) => [file.path, readContent(file).toString()]));
    return { ...opened, tree, files: texts, paths: Object.keys(texts) };
  }
  return {
    ...space,
    warnings,
    find,
    open,
    names: async (options?: Partial<Course>) => (await find(options)).map(({ name }) => name),
    /** Each student's files, or why there are none. */
    contents: async (options?: Partial<Course>) => {
      const contents: Record<string, unknown> = {};
      for (const submission of await find(options)) {
        const { files, reason } = await open(submission);
        contents[submission.name] = files ?? reason;
      }
      return contents;
    },
  };
}

/** Opens a student's folder that holds these files. */
export async function opened(files: Files, options?: Partial<Course>) {
  const { find, open } = classIn({ ...under('class/ana', files), 'class/bo/Main.java': '' });
  return open((await find(options))[0]!);
}
