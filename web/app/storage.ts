// A browser may refuse storage. Things then last as long as the page.
const fallback = new Map<string, string>();

export function readStored(name: string): string | null {
  try {
    return localStorage.getItem(`surfd.${name}`) ?? fallback.get(name) ?? null;
  } catch {
    return fallback.get(name) ?? null;
  }
}

export function writeStored(name: string, value: string): void {
  try {
    localStorage.setItem(`surfd.${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}
