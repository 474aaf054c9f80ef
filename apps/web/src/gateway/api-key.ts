// For this tab alone, so that a key does not outlive its use on a shared computer.
const ITEM: string = 'samesay.key';

let key: string = '';
try {
  key = sessionStorage.getItem(ITEM) ?? '';
} catch {
  // Storage is switched off, so the key lasts until a reload.
}

export function apiKey(): string {
  return key;
}

export function setApiKey(given: string): void {
  key = given;
  try {
    sessionStorage.setItem(ITEM, given);
  } catch {
    // As above.
  }
}
