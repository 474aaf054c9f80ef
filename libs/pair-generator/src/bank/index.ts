import { parseGroups, type MeaningGroup } from '../template';
import { CONSTRUCTIONS } from './constructions';
import { EVERYDAY } from './everyday';
import { FORUM } from './forum';
import { NEWS } from './news';
import { SOFTWARE } from './software';
import { SUPPORT } from './support';

/** The meaning groups of each domain. */
export const DOMAINS: MeaningGroup[][] = [CONSTRUCTIONS, EVERYDAY, FORUM, NEWS, SOFTWARE, SUPPORT].map(parseGroups);
