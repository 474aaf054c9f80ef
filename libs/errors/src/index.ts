export { SamesayError, asSamesayError, hasErrorCode, limitError, messageOf, type ErrorKind } from './samesay-error';
