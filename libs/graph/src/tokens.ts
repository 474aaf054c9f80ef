// Scripts that put no spaces between words are taken a character at a time.
const UNSPACED: string = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
const LETTERS: string = String.raw`[[\p{L}\p{M}\p{N}_]--${UNSPACED}]+`;
const JOINER: string = String.raw`(?:[\-.'\/]|[,:](?=\d))`;
const TOKEN: RegExp = new RegExp(String.raw`${LETTERS}(?:${JOINER}${LETTERS})*|\.\.\.|--|\S`, 'gv');

/** Words and punctuation, cut much as NLTK's `word_tokenize` does: "disse-lhe" and "4,66" stay whole. */
export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}
