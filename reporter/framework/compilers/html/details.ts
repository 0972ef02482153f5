import type { Color } from '../../document/tree.ts'
import { type Scope, text } from './scope.ts'
import { render } from './templates.ts'

export interface Details {
  color?: Color
  /** HTML, as are the other contents. */
  popover: string
  /** Whether the popover says what the text does not, so that it must be shown where nothing can pop up. */
  keep?: boolean
  dialog?: { title: string; content: string }
  href?: string
}

export function showsDetails({ allows }: Scope): boolean {
  return allows === 'all' || allows === 'hover'
}

/** Wraps some HTML in the tinted anchor of a popover, and perhaps of a dialog or a link. */
export function withDetails(
  inner: string,
  { color = 'gray', popover, keep, dialog, href }: Details,
  scope: Scope,
): string {
  const popoverId = scope.overlays.add(
    `<div popover="manual" role="tooltip" class="popover ${color}${keep ? ' keep' : ''}">${popover}</div>`,
  )
  const shared = `class="tinted ${color}" aria-describedby="${popoverId}"`
  if (scope.allows === 'hover') return `<span ${shared}>${inner}</span>`
  if (href) return `<a ${shared} href="${text(href)}">${inner}</a>`
  if (!dialog) return `<span ${shared} tabindex="0">${inner}</span>`
  const dialogId = scope.overlays.add(render('dialog', { ...dialog, color }))
  return `<a ${shared} href="#${dialogId}" aria-haspopup="dialog">${inner}</a>`
}
