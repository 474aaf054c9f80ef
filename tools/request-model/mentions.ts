// Model-written and model-labelled sentences, for telling a customer's detail from the subject of a report.
import type { Random } from '@samesay/math';

const list = (text: string): string[] => text.trim().split(/\s*[|\n]\s*/);

/** What may stand for {NAME}. A 9 becomes any digit. */
const FILLERS: Record<string, string[]> = {
  ref: list(
    '99999|#99999|9999999|#9999|999999|999-9999999|INV-9999|ORD-99999|A-9999|TX999999|RMA-9999|9Z999AA999|PO-9999-99|#999999',
  ),
  sum: list('$99|$9,999.99|€999|£99.99|$999|$9.99|€9,99|£9|99 dollars|999 euros|9999 USD|99.99'),
  day: list(`Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday|9 June|March 19|9th|19/09/2029|2029-09-19|9 October 2029
    January|February|April|July|August|September|November|December|May 9`),
  time: list('9pm|19:39|9:39 am|9am'),
  few: list('9|19|9|99'),
  mail: list('jo.kerr@example.com|m.diaz@mail.org|info@shop.co.uk|pkumar@gmail.com|lee99@outlook.com|accounts@firm.de'),
  person:
    list(`Maria Lopez|John Smith|Priya Nair|Wei Zhang|Olga Ivanova|Ahmed Khan|Kofi Mensah|Sara|Tom Baker|Yuki Tanaka|Lucas
    Emma Wilson|David|Fatima Ali|Pierre Dubois|Hans Weber|Julia Rossi|Carlos|Nina Patel|Robert Brown|Aisha|Mark Evans|Linda
    Sven Olsen|Grace Kim|Diego Torres|Anna|Peter Kowalski|Chloe Martin|Ravi|Omar Haddad|Jane Doe|Michael|Sophie Turner|Li Na
    Ngozi Eze|Paulo Santos|Helen|Kevin Wu|Ingrid|Samuel Cohen|Mei|Jack|Rosa Marino|Tariq|Eva Novotna|Ben Carter|Laura|Johnson
    Jin Park|Min Liu|Hao Wang|An Nguyen|Yu Lin|Ed Cole|Al Reed|Kai Berger|Ida Holm|Tim Ng|Zoe Hart|Raj Iyer|Eli Stone|Noor Aziz|Amara Okoye
    Maria|Miguel|Olivia|Chinedu|Hannah|Garcia|Schmidt|Sato|Singh|Costa|Murphy|Petrova|Andersson|Huang|Adeyemi|Lee|Carl|Dana|Ivan|Mia`),
  code: list('499|599|0x89999999|9999|E9999|ERR-999|TS9999|ORA-99999|0xC0000099|999|99|C9999|SQL9999N'),
  version: list('9.9|9.19.9|v9.9.9|19|9|99.0.9|v9|2029|9.x'),
  advisory: list(
    'CVE-2029-99999|CVE-2019-9999|GHSA-9x9q-9f9m|RUSTSEC-2029-0099|CWE-999|KB9999999|RFC 9999|PEP 999|JDK-9999999|ISO 9999',
  ),
  symbol:
    list(`utf8_decode|sha256|x86_64|arm64|base64|H.264|IPv6|OAuth2|log4j|S3|EC2|2FA|MP3|HTML5|Win32|i18n|python3|libssl1.1|4K|5G
    test_login9.py|Parser.java:999|main.cpp:99|db9.prod.local|www.shop24.com|/api/v9/users|eth0|USB3|3D|PS5|K8s|md5|int64|W-9`),
  thing:
    list(`Excel|Outlook|Chrome|Firefox|Safari|Android|Windows|Linux|Google Pay|Visa|Mastercard|Slack|Zoom|Teams|Docker|Python|Java
    Kafka|Postgres|Salesforce|Dropbox|Amazon|Netflix|Facebook|Twitter|Google Drive|Visual Studio|Apple Watch|Samsung Galaxy|Ubuntu
    Travis|Maven|Gradle|Oracle|Cassandra|Alexa|Siri|Ruby|Django|Angular|Kotlin|Hudson|Jira|Stripe|Shopify|Adobe Reader|Bluetooth|American Express
    France|Japan|Canada|Berlin|London|New York|Brazil|Europe|Spanish|German|Chinese|India|Paris|Sydney|United States
    Settings|Dashboard|Inbox|Save As|Dark Mode|Print Preview|File Manager|Address Book|Calendar|Premium|Business Plan|Search|Toolbar|Export
    Password|Account|Invoice|Order|Refund|Delivery|Card|Payment|Login Page|Not Working|Crash|Error|Missing Icon|Cannot Open|Reset Password
    Update|Editor|Bookmarks|History|Help|Tools|View|Insert|Table|Cancel|Submit|Download|Profile|Admin|Billing|Checkout|Null Pointer|Access Denied
    Add|Remove|Delete|Block|Invite|Call|Pay|Fix|Enable|Disable|Promote|Suspend|Contact|Send|Move|Allow|User|Customer|The|My|Why|New|Open|Show|Support
    Annotation|Group By|Mark All|Find Next|Sort Order|Outline|Quick Fix|Type Hierarchy|Recent Activity|Tomcat|Jetty|Mercurial|Hugo|Electron|Selenium
    Rechnung|Konto|Passwort|Bestellung|Karte|Drucker|Fehler|Lieferung|Adresse|Vertrag|Mein Konto|Die App|Actual Results|Steps|User Agent|Customer Service`),
};

/** Whatever fills these is one customer's own. */
export const DETAILS: string[] = list(`
  Order {ref} has not been delivered.|Where is my order {ref}?|I want to cancel order {ref} please.|Please refund order number {ref}.
  Invoice {ref} is wrong.|I need a copy of invoice {ref} for my records.|Any update on ticket {ref}?|My case {ref} was closed too early.
  Parcel {ref} arrived damaged.|The tracking number {ref} shows nothing.|Shipment {ref} is stuck at customs.|Please change booking {ref} to a later date.
  My reservation {ref} has disappeared.|Account {ref} is locked.|My account number is {ref} and I cannot pay.|My customer id {ref} is not accepted.
  Transaction {ref} was declined.|Payment {ref} shows as pending.|My claim {ref} has not been paid.|Please renew policy {ref} for another year.
  I have not had the refund for {ref} yet.|Reference: {ref} was charged in error.|The card ending in {ref} was stolen.|Call me back on {ref} please.
  User {ref} cannot sign in.|Return {ref} was never collected.|My subscription {ref} renewed by mistake.|Transfer {ref} never reached the payee.
  I was charged {sum} for nothing.|A payment of {sum} is missing.|Please refund {sum} to my card.|There is a {sum} fee on my statement.
  I sent {sum} and it has not arrived.|You billed me {sum} twice.|I withdrew {sum} but got less.|My balance is {sum} too low.
  My parcel was due on {day} and is late.|I have been locked out since {day}.|I paid on {day} but the bill is still open.|The site went down at {time} today.
  I have waited {few} days for my card.|I ordered it {few} weeks ago.|I have tried {few} times to log in.|It has been {few} hours without a reply.
  I bought {few} items and one is missing.|The driver was {few} minutes late.
  Please send the receipt to {mail} instead.|My address {mail} gets no messages.|The user {mail} cannot log in.|Reset the password of {mail} please.
  Please create an account for {person}.|The laptop of {person} will not start.|Remove the access of {person} today.|This is {person} and my card is blocked.
  Meu pedido {ref} não chegou.|Mi pedido {ref} llegó roto.|Ma commande {ref} est en retard.|Die Bestellung {ref} fehlt.|A fatura {ref} está errada.
  我的订单{ref}还没有到。|注文番号{ref}が届きません。|Fui cobrado {sum} duas vezes.|La factura {ref} es incorrecta.|Die Rechnung {ref} ist falsch.`);

/** Whatever fills these is what the report is about. */
export const SUBJECTS: string[] = list(`
  I get error {code} when I sign in.|Error {code} on checkout.|The installer stops with code {code}.|The server returns {code} for every request.
  Upload fails with status {code} again.|The page shows HTTP {code} after saving.|Payment failed with error code {code}.|Exit code {code} in the nightly build.
  The compiler warns {code} about this file.|A {code} error appears on the home page.|The printer displays {code} and stops.|Port {code} is blocked.
  Upgrade lodash to {version}.|The app crashes in version {version} at start.|Add support for node {version} in the build.|It does not run on macOS {version} any more.
  Release {version} checklist.|Bump react from {version} to the latest.|The build fails with gcc {version} on our server.|Drop iOS {version} support.
  Prepare the {version} release notes.|Migrate to API {version} before it ends.|The camera of my iPhone {version} is not found.|Update to {version} fails.
  Fix {advisory}.|Patch {advisory} in the base image.|The scanner reports {advisory} for this package.|{advisory} affects the parser.|Implement {advisory} support.
  Backport the fix for {advisory}.|Address {advisory} vulnerability.|Is the product affected by {advisory}?
  Add support for {symbol}.|The app fails with {symbol} enabled.|How do I set up {symbol} on my account?|{symbol} is broken.|Crash in {symbol} at start.
  Remove {symbol} from the build.|Flaky test {symbol} times out.|Cannot connect to {symbol} from the office.
  Pump {few} is leaking.|The lift in building {few} is stuck.|Step {few} of the guide is wrong.|Typo in chapter {few} of the manual.|Disk {few} has failed.
  No heating on floor {few} today.|Node {few} is unreachable.|Alarm on line {few} again.|Level {few} cannot be finished.|The projector in room {code} is dead.
  It does not work with {thing} any more.|Please add {thing} to the list.|I cannot open {thing} on my laptop.|Something is wrong in {thing} today.
  Recebo o erro {code} ao entrar.|Aparece el error {code} al pagar.|Erreur {code} au démarrage.|Der Fehler {code} erscheint.|登录时出现错误{code}。|エラー{code}が表示されます。
  A versão {version} não abre.|升级到版本{version}后崩溃。`);

export const pick = <Item>(items: Item[], random: Random): Item => items[Math.floor(random() * items.length)];

/** The sentence with its slot filled, and where the filler lies. */
export function filled(template: string, random: Random): { text: string; start: number; end: number } {
  const { 0: slot, 1: name, index: start } = /\{(\w+)\}/.exec(template) as RegExpExecArray;
  const filler = pick(FILLERS[name], random).replace(/9/g, () => String(1 + Math.floor(random() * 9)));
  return { text: template.replace(slot, () => filler), start, end: start + filler.length };
}
