@echo off
rem Double-click this on Windows.
title Tilehall
setlocal
pushd "%~dp0"
if exist "program\python.exe" goto bundled
if not exist "run.py" goto packed
rem Windows may have a "python" that only opens its shop, so each is tried before it is trusted.
rem 3.13 comes first, since it is the one that people are told to install when another will not do.
set "PYTHON=py -3.13"
%PYTHON% -c "" >nul 2>&1 && goto source
set "PYTHON=py -3"
%PYTHON% -c "" >nul 2>&1 && goto source
set "PYTHON=python"
%PYTHON% -c "" >nul 2>&1 && goto source
echo Tilehall needs Python, which is free.
echo Get Python 3.13 from https://www.python.org/downloads/windows/
echo Choose "Windows installer (64-bit)", install it, and double-click Start Tilehall again.
goto failed

:packed
echo This folder is still packed. Right-click the zip file, choose "Extract All",
echo and double-click Start Tilehall in the new folder.
goto failed

:bundled
set "PATH=%~dp0program;%~dp0program\Library\bin;%PATH%"
"program\python.exe" -I -m tilehall serve --open %*
if errorlevel 1 goto failed
exit /b 0

:source
%PYTHON% run.py --open %*
if errorlevel 1 goto failed
exit /b 0

:failed
pause
exit /b 1
