export { Allowance } from './allowance';
export { actingFor, checkTenant, currentCaller, DEFAULT_TENANT, type Caller } from './caller';
export { keyId, KeyRing, makeKey, parseKeys, type StoredKey } from './keys';
export { editKeys, readKeys } from './keys-file';
export { Lanes } from './lanes';
export { covers, SCOPES, type Scope } from './scopes';
