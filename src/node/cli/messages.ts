import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../../model/error.ts';
import { redactorOf, type RedactOption } from '../../redact/redactor.ts';
import { plainText } from '../../view/plain-text.ts';
import { progress } from './progress.ts';
import { writeMessage } from './standard-streams.ts';

/** Messages quote file names, arguments and input, so they get the same care as results. */
export function safeMessage(message: string, redact: RedactOption): string {
  return plainText(redactorOf(redact)?.text(message) ?? message);
}

export function tell(message: string, redact: RedactOption): void {
  progress.clear();
  writeMessage(`traceglass: ${safeMessage(message, redact)}\n`);
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException & { errno: number } {
  return error instanceof Error && 'errno' in error && typeof error.errno === 'number';
}

/** "no such file or directory", without the code and the system call that Node adds. */
export function reasonOf(error: unknown): string {
  return (isSystemError(error) ? getSystemErrorMap().get(error.errno)?.[1] : undefined) ?? messageOf(error);
}
