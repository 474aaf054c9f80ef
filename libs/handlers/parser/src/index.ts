export { createParserHandlers } from './parser-handlers';
