import { expect, it } from 'vitest';
import { withoutShouting } from './capitals';

it.each([
  ['ANA PAID BO BY SEPA!', 'Bo sent Ana a SEPA transfer', 'Ana paid Bo by SEPA!'],
  ['WHERE IS MY ORDER', 'MY ORDER IS LATE', 'where is my order'],
  ['DNS ERROR', 'A dns error', 'DNS ERROR'],
  ['The VPN, SSO and DNS are down', 'vpn is down', 'The VPN, SSO and DNS are down'],
])('reads %j beside %j as %j', (text, other, read) => {
  expect(withoutShouting({ a: text, b: other }).a).toBe(read);
  expect(withoutShouting({ a: other, b: text }).b).toBe(read);
});
