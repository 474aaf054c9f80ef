export { embeddedParser, openEmbedded, type Embedded, type EmbeddedOptions, type ParserClient } from './embedded';
