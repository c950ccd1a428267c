/** Works out a transform's keys, from the code and the state that a transform can reach. */
package dev.millrace.runtime.code;
