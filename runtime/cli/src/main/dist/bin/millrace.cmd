@echo off
rem Runs the millrace command. JAVA_HOME names the JDK, and MILLRACE_OPTS holds more flags for it.
setlocal
for %%h in ("%~dp0..") do set "MILLRACE_HOME=%%~fh"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if not defined MILLRACE_CACHE set "MILLRACE_CACHE=%LOCALAPPDATA%\millrace"
"%JAVA%" "@%MILLRACE_HOME%\bin\jvm.options" "-Dmillrace.home=%MILLRACE_HOME%" %MILLRACE_OPTS% -jar "%MILLRACE_HOME%\lib\millrace.jar" %*
exit /b %ERRORLEVEL%
