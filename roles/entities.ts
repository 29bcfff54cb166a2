// Rasa tells an entity from its role and its group. Here the three make one role's name: `city@destination#1`.
import { ACTION } from "./frame.ts";

/** An entity as Rasa names it. */
export interface Entity {
  entity: string;
  role?: string;
  group?: string;
}

/** The name of the role that stands for an entity. One that is called `Action` is `Action@`, since it is no intent. */
export function entityRole({ entity, role, group }: Entity): string {
  if (entity === ACTION && !role && !group) return `${ACTION}@`;
  return `${entity}${role ? `@${role}` : ""}${group ? `#${group}` : ""}`;
}

/** Undoes `entityRole`. Any other role is an entity of its own name. */
export function entityOf(name: string): Entity {
  if (name === `${ACTION}@`) return { entity: ACTION };
  const [, entity, role, group] = /^(.+?)(?:@(.+?))?(?:#(.+))?$/s.exec(name) ?? [name, name];
  return { entity, ...role && { role }, ...group && { group } };
}
