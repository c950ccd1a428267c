/** Suggests the name that was meant. It serves Millrace's own messages, and is not API. */
package dev.millrace.api.spelling;
