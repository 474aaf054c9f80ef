import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { SamesayError } from '@samesay/errors';
import { textSetting, type Front } from '@samesay/service';
import { HttpRefusal } from './refusal';

const SETTING: string = 'SAMESAY_HTTP_HOSTS';

/** On every response: nothing is loaded from elsewhere, and no other site can frame or embed it. */
export const ISOLATING_HEADERS: Readonly<Record<string, string>> = {
  'content-security-policy': "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
};

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

function listedHosts(): string[] {
  return (textSetting(SETTING)?.split(/[\s,]+/) ?? []).filter(Boolean).map((host) => {
    const url = /[/*]/.test(host) ? undefined : urlOf(`http://${host}`);
    if (url) return url.hostname;
    const remedy = 'List names such as samesay.example.com, with commas between.';
    throw new SamesayError('invalid-input', `${SETTING} holds ${JSON.stringify(host)}. ${remedy}`);
  });
}

/** Whether no stranger's DNS can answer for this name. */
function isLocalName(name: string): boolean {
  return isIP(name) !== 0 || !name.includes('.') || name.endsWith('.localhost');
}

/** Gives a check that refuses what a page of another site makes a browser send. Other clients send none of its signs. */
export function otherSiteCheck({
  isLoopback,
  needsKey,
}: Pick<Front, 'isLoopback' | 'needsKey'>): (headers: IncomingHttpHeaders, isCall: boolean) => void {
  const listed = listedHosts();
  return ({ host = 'localhost', origin, 'sec-fetch-site': site }, isCall) => {
    // DNS rebinding: a site points its own name at this address, and so looks like our page. It gains nothing where
    // a key is needed, and cannot show its certificate over HTTPS.
    const name = urlOf(`http://${host}`)?.hostname;
    const mayBeRebound = isLoopback || (!needsKey && origin?.startsWith('http:'));
    if (mayBeRebound && !(name && (isLocalName(name) || listed.includes(name)))) {
      const remedy = `Use its IP address or localhost, or add the name to ${SETTING}.`;
      throw new HttpRefusal(403, `This gateway does not answer to the name ${JSON.stringify(host)}. ${remedy}`);
    }
    if (!isCall) return;

    // Sec-Fetch-Site holds whatever a proxy does to Host, but browsers send it only over HTTPS and to loopback.
    const page = urlOf(origin ?? '');
    const isOurPage =
      page && (page.host === urlOf(`${page.protocol}//${host}`)?.host || listed.includes(page.hostname));
    if (site === undefined ? origin === undefined || isOurPage : site === 'same-origin' || site === 'none') return;
    const remedy = `Call it from your server. Behind a proxy that changes Host, add the public name to ${SETTING}.`;
    throw new HttpRefusal(403, `A page of another site cannot call this gateway. ${remedy}`);
  };
}
