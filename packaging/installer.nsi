; A per-user installer: no administrator rights. windows.py supplies the ${NAMES}.
Target ${STUB}-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${COMMAND}"
!define STUDY_CLASS "CausalDatasheet.Study"
!define WIZARD "$INSTDIR\${WINDOWED}.exe"

Name "${TITLE}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "${TITLE} ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${TITLE} ${VERSION} for you alone. It needs no administrator rights and no network.$\n$\nAn earlier version is replaced. Your studies stay as they are."
!define MUI_FINISHPAGE_RUN "${WIZARD}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${TITLE}. Your studies and datasheets stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey FileDescription "${TITLE} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${PUBLISHER}, MIT licence"
VIAddVersionKey ProductName "${TITLE}"
VIAddVersionKey ProductVersion "${VERSION}"

; A 32-bit stub would install anywhere. It needs no SetRegView: the keys below are the same in both views.
Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "${TITLE} needs the 64-bit edition of Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

; Windows refuses to open a running program for writing.
!macro WaitUntilClosed launcher
  ${DoWhile} ${FileExists} "${launcher}"
    ClearErrors
    FileOpen $0 "${launcher}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${TITLE} is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilBothClosed folder
  !insertmacro WaitUntilClosed "${folder}\${WINDOWED}.exe"
  !insertmacro WaitUntilClosed "${folder}\${COMMAND}.exe"
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ; The earlier version's own uninstaller knows which files are its.
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\uninstall.exe"
    !insertmacro WaitUntilBothClosed $1
    ExecWait '"$1\uninstall.exe" /S _?=$1'
    Delete "$1\uninstall.exe"
    RMDir $1
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath $DOCUMENTS  ; the shortcut's working folder
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${WIZARD}"

  WriteRegStr HKCU "Software\Classes\.cdsheet" "" "${STUDY_CLASS}"
  WriteRegStr HKCU "Software\Classes\${STUDY_CLASS}" "" "${STUDY_NAME}"
  WriteRegStr HKCU "Software\Classes\${STUDY_CLASS}\DefaultIcon" "" '"${WIZARD}",0'
  WriteRegStr HKCU "Software\Classes\${STUDY_CLASS}\shell\open\command" "" '"${WIZARD}" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WIZARD}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilBothClosed $INSTDIR
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\${TITLE}.lnk"
  RMDir /r "$LOCALAPPDATA\${COMMAND}\Cache\kernels"

  DeleteRegKey HKCU "Software\Classes\.cdsheet"
  DeleteRegKey HKCU "Software\Classes\${STUDY_CLASS}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro AnnounceFileTypes
SectionEnd
