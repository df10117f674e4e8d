@echo off
rem Double-click this on Windows to open the desk. The first time, it installs it in .venv.
setlocal
chcp 65001 >nul
title Russian Poker
pushd "%~dp0"

rem A copy of the version's file marks an install that was finished, and says of which release.
set "VERSION=service\russian_poker\version.py"
if not exist .venv\installed goto find_python
.venv\Scripts\python -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" %VERSION% .venv\installed
if %errorlevel% equ 0 goto open

:find_python
set "IS_RECENT=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%IS_RECENT%" >nul 2>&1
if %errorlevel% equ 0 goto install
set "PYTHON=python"
%PYTHON% -c "%IS_RECENT%" >nul 2>&1
if %errorlevel% equ 0 goto install
echo Install Python 3.11 or later from python.org, and then open this file again.
echo Установите Python 3.11 или новее с сайта python.org и откройте этот файл снова.
goto failed

:install
echo Installing. This is done once, takes a few minutes, and needs the internet.
echo Идёт установка. Она нужна один раз, занимает несколько минут и требует интернета.
%PYTHON% -m venv .venv
if %errorlevel% neq 0 goto not_installed
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt .
if %errorlevel% neq 0 goto not_installed
copy /y %VERSION% .venv\installed >nul

:open
.venv\Scripts\russian-poker desk %*
if %errorlevel% equ 0 exit /b 0
goto failed

:not_installed
echo It could not be installed. Check the connection, and open this file again.
echo Установить не удалось. Проверьте подключение и откройте этот файл снова.

:failed
pause
exit /b 2
