// ncc's own licence file covers only one chunk of a split bundle, so we list what the source depends on ourselves.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Manifest {
  name: string;
  license?: string;
  dependencies?: Record<string, string>;
}

function packagesImportedBy(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => [
      ...readFileSync(join(folder, path), 'utf8').matchAll(/ from '(?!node:)((?:@[\w-]+\/)?\w[\w-]*)[/']/g),
    ])
    .flatMap(([, name]) => name ?? []);
}

function locate(name: string, from: string): string {
  const folder = join(from, 'node_modules', name);
  return existsSync(folder) || from === '.' ? folder : locate(name, dirname(from));
}

export function licenseNotices(): string {
  const folders = new Set(packagesImportedBy('src').map((name) => locate(name, '.')));
  const notices = new Set<string>();
  for (const folder of folders) {
    const {
      name,
      license = '',
      dependencies = {},
    } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
    for (const dependency of Object.keys(dependencies)) folders.add(locate(dependency, folder));
    const file = readdirSync(folder)
      .sort()
      .find((entry) => /^licen[sc]e/i.test(entry));
    notices.add(
      `${name}\n${license}\n${file ? readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim() : ''}\n`,
    );
  }
  return [...notices].sort().join('\n');
}
