/** What each write mode means, and the order of commits that makes a build all or nothing. */
package dev.millrace.runtime.write;
