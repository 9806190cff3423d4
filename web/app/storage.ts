// A browser may refuse storage. Things then last as long as the page.
const fallback = new Map<string, string>();

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`surfd.${name}`) ?? fallback.get(name) ?? null;
  } catch {
    return fallback.get(name) ?? null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`surfd.${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}
