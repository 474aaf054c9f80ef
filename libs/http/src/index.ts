export { createHttpApi } from './http-api';
